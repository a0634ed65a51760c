interface Styles<Component> {
  (): Component;
  attrs(): this;
  withConfig(): this;
}
export declare function styled<Component>(component: Component): Styles<Component>;
export default styled;
