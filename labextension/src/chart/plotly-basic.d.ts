// Plotly's prebuilt bundle of bar, pie and scatter traces has the main package's interface.
declare module 'plotly.js/dist/plotly-basic.min.js' {
  import * as Plotly from 'plotly.js';
  export default Plotly;
}
