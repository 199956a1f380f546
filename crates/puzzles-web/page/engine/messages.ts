/** What passes between the page and a worker. */

import type { Outcome } from "./commands.ts";

export interface Order {
  module: WebAssembly.Module;
  command: string;
  text: string;
  /** As JSON. */
  options: string;
  /** The most bytes that the search may reserve. */
  memory: number;
  /** The address of a blob, which the page revokes to stop the search. */
  lifeline: string;
}

export type Notice =
  | { fraction: number }
  /** The search has heard of the stop, and is gathering what it found. */
  | { stopping: true }
  /** A `spent` worker is broken or holds much memory, which WebAssembly never gives back. */
  | { outcome: Outcome<unknown>; spent: boolean };
