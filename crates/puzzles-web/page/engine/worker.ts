/** Runs one command at a time, off the page's thread. */

import { call, initSync } from "../wasm/puzzles_web.js";
import type { Outcome } from "./commands.ts";
import { beginSearch, lastPanic } from "./host.ts";
import type { Notice, Order } from "./messages.ts";

const MOST_BYTES_KEPT = 256 << 20;

function run(order: Order): Notice {
  try {
    const { memory } = initSync({ module: order.module });
    beginSearch(order.lifeline);
    const json = call(order.command, order.text, order.options, order.memory);
    const outcome = JSON.parse(json) as Outcome<unknown>;
    return { outcome, spent: memory.buffer.byteLength > MOST_BYTES_KEPT };
  } catch (error) {
    return { outcome: { failure: explain(error) }, spent: true };
  }
}

/** Rust traps without a panic only where an allocation fails. */
function explain(error: unknown): string {
  const panic = lastPanic();
  if (panic === undefined && error instanceof WebAssembly.RuntimeError) {
    return "The search ran out of memory, as the browser would give it no more. Try a smaller puzzle.";
  }
  return `The solver failed, which is a bug: ${panic ?? String(error)}`;
}

addEventListener("message", (event: MessageEvent<Order>) => postMessage(run(event.data)));
