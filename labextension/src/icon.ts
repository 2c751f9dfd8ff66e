import { LabIcon } from '@jupyterlab/ui-components';

export const askbookIcon = new LabIcon({
  name: 'askbook:chat',
  svgstr: `<svg xmlns="http://www.w3.org/2000/svg" width="16" viewBox="0 0 24 24">
    <path class="jp-icon3 jp-icon-selectable" fill="#616161" fill-rule="evenodd"
      d="M4 2h16a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H7l-5 4V4a2 2 0 0 1 2-2zm2 8v5h3v-5zm4.500-5v10h3V5zM15 8v7h3V8z"/>
  </svg>`,
});
