/** `Subject` is a component, its props, or the file's default export. */
export type StoryObj<Subject> = Subject;
export type Meta<Subject> = Subject;

interface Story<Args> {
  args: Args;
  render(args: Args): unknown;
}
type Component<Props> = (props: Props) => unknown;
interface Described<Args> {
  args: Args;
  component: Component<Args>;
}
declare function storyOf<Args>(component: Component<Args>): Story<Args>;
declare function storyOf<Args>(meta: Described<Args>): Story<Args>;
declare function storyOf<Args>(instanceOrProps: Args): Story<Args>;
