// annals makes this module from css/widget.css when it bundles the widget.
declare module "annals:widget-styles" {
  const styles: string;
  export default styles;
}
