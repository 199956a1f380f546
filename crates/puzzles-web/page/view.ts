import type { FunctionComponent } from "preact";

import type { Fields, Page } from "./store.ts";

export interface ViewProps<F> {
  fields: F;
  update: (changes: Partial<F>) => void;
  /** For a change that throws work away, so that Back can undo it. */
  replace: (changes: Partial<F>) => void;
}

/** One screen of the page. */
export interface View<F extends Fields = Fields> extends Page {
  /** Its name in the menu, its heading, and a line on what it does. */
  tab: string;
  title: string;
  lead: string;
  example: F;
  Body: FunctionComponent<ViewProps<F>>;
}

/** Forgets which fields a view has. The store gives it exactly those of its example. */
export function view<F extends Fields>(view: View<F>): View {
  return view as unknown as View;
}
