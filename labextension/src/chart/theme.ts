export interface Theme {
  readonly font: string;
  readonly text: string;
  readonly muted: string;
  readonly background: string;
}

/** Plotly takes literal colours, so JupyterLab's variables are read at each drawing. */
export function readTheme(element: HTMLElement): Theme {
  const style = getComputedStyle(element);
  const variable = (name: string) => style.getPropertyValue(name).trim() || style.color;
  return {
    font: style.fontFamily,
    text: style.color,
    muted: variable('--jp-ui-font-color2'),
    background: variable('--jp-layout-color0'),
  };
}
