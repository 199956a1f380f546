/** A worker and the commands that wait for it. */

import { XzReadableStream } from "xz-decompress";

import moduleAddress from "../wasm/puzzles_web_bg.wasm.xz?url";
import type { Command, Options, Outcome, Replies } from "./commands.ts";
import type { Notice, Order } from "./messages.ts";

/** How long a search has to hear of a stop, and to end once nobody waits for it. */
const MS_TO_HEAR = 15_000;
const MS_TO_ABANDON = 200;

/** A quarter of the device's memory where the browser tells that, and 1 GB at most. */
const { deviceMemory = 4 } = navigator as { deviceMemory?: number };
const MEMORY = Math.min(deviceMemory / 4, 1) * 1e9;

const compiled = fetch(moduleAddress).then(({ ok, body }) => {
  if (!ok || !body) throw new Error("the module is missing");
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(new XzReadableStream(body), { headers }));
});

export interface Job<Reply> {
  outcome: Promise<Outcome<Reply>>;
  /** Ends the search with what it has found. */
  stop: () => void;
  /** Ends it as soon as possible, whatever is lost. */
  abandon: () => void;
}

interface Task {
  order: Omit<Order, "module">;
  finish: (outcome: Outcome<unknown>) => void;
  onProgress: ((fraction: number) => void) | undefined;
  isStopping?: boolean;
}

class Runner {
  private worker: Worker | undefined = this.spawn();
  private running: Task | undefined;
  private waiting: Task[] = [];

  run<C extends Command>(
    command: C,
    text: string,
    options: Options,
    onProgress?: (fraction: number) => void,
  ): Job<Replies[C]> {
    const lifeline = URL.createObjectURL(new Blob());
    const order = { command, text, options: JSON.stringify(options), memory: MEMORY, lifeline };
    const task: Task = { order, onProgress, finish: () => undefined };
    const outcome = new Promise<Outcome<unknown>>((resolve) => (task.finish = resolve));
    this.waiting.push(task);
    this.startNext();
    return {
      outcome: outcome as Promise<Outcome<Replies[C]>>,
      stop: () => this.stop(task, MS_TO_HEAR, () => !task.isStopping),
      abandon: () => {
        this.waiting = this.waiting.filter((other) => other !== task);
        this.stop(task, MS_TO_ABANDON, () => true);
      },
    };
  }

  private stop(task: Task, patience: number, needsForce: () => boolean): void {
    URL.revokeObjectURL(task.order.lifeline);
    setTimeout(() => {
      if (this.running === task && needsForce()) {
        this.end(
          { failure: "The search did not stop when asked, so it was ended by force." },
          true,
        );
      }
    }, patience);
  }

  private startNext(): void {
    const task = this.running ? undefined : this.waiting.shift();
    if (!task) return;
    this.running = task;
    compiled.then(
      (module) => {
        if (this.running !== task) return;
        this.worker ??= this.spawn();
        this.worker.postMessage({ ...task.order, module } satisfies Order);
      },
      () => this.failToLoad(),
    );
  }

  private spawn(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onerror = () => this.failToLoad();
    worker.onmessage = ({ data }: MessageEvent<Notice>) => {
      if (worker !== this.worker || !this.running) return;
      if ("fraction" in data) this.running.onProgress?.(data.fraction);
      else if ("stopping" in data) this.running.isStopping = true;
      else this.end(data.outcome, data.spent);
    };
    return worker;
  }

  private failToLoad(): void {
    this.end({ failure: "The solver could not be loaded. Reload the page to try again." }, true);
  }

  private end(outcome: Outcome<unknown>, isWorkerSpent: boolean): void {
    if (isWorkerSpent) {
      this.worker?.terminate();
      this.worker = undefined;
    }
    if (this.running) {
      URL.revokeObjectURL(this.running.order.lifeline);
      this.running.finish(outcome);
      this.running = undefined;
    }
    this.startNext();
  }
}

const runners = { searches: new Runner(), errands: new Runner() };

/** These take a moment, and have a worker of their own so that they never wait for a search. */
const ERRANDS: Command[] = [
  "numbers.rules",
  "numbers.check",
  "alu.run",
  "tiles.cards",
  "tiles.edit",
  "tiles.board",
  "tiles.watch",
];

/** Runs a command in a worker. */
export const run: Runner["run"] = (command, ...rest) =>
  runners[ERRANDS.includes(command) ? "errands" : "searches"].run(command, ...rest);
