import { Child, type ChildOptions } from "./child.js";

/** How a proxy starts its process. An entrant's puts it in a sandbox. */
export type StartChild = <Answer>(options: ChildOptions) => Child<Answer>;

export const startChild: StartChild = (options) => new Child(options);
