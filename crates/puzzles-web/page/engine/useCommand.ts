import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import type { Command, Options, Outcome, Replies } from "./commands.ts";
import { run } from "./runner.ts";

/** While a command runs, the outcome is still that of the one before. */
export interface Running<Reply> extends Outcome<Reply> {
  /** When the command began, unless it has ended. */
  since: number | undefined;
  /** The share of the work that is done, if the search can tell. */
  fraction: number | undefined;
  stop: () => void;
  restart: () => void;
}

/** Runs a command whenever its input changes. With `null` for options, it runs nothing. */
export function useCommand<C extends Command>(
  command: C,
  options: Options | null,
  text = "",
): Running<Replies[C]> {
  const [attempt, setAttempt] = useState(0);
  const json = options && JSON.stringify(options);
  const request = useMemo(
    () => (json === null ? undefined : { command, text, json, attempt, since: performance.now() }),
    [command, text, json, attempt],
  );
  const [ended, setEnded] = useState<{ request: unknown; outcome: Outcome<Replies[C]> }>();
  const [progress, setProgress] = useState<{ request: unknown; fraction: number }>();
  const stop = useRef<() => void>(undefined);

  // A plain effect would wait for the next frame.
  useLayoutEffect(() => {
    if (!request) {
      setEnded(undefined);
      return;
    }
    const { command, text, json } = request;
    const job = run(command, text, JSON.parse(json) as Options, (fraction) =>
      setProgress({ request, fraction }),
    );
    let isWanted = true;
    stop.current = job.stop;
    void job.outcome.then((outcome) => {
      if (isWanted) setEnded({ request, outcome });
    });
    return () => {
      isWanted = false;
      job.abandon();
    };
  }, [request]);

  return {
    ...(request && ended?.outcome),
    since: ended?.request === request ? undefined : request?.since,
    fraction: progress?.request === request ? progress?.fraction : undefined,
    stop: () => stop.current?.(),
    restart: () => setAttempt(attempt + 1),
  };
}
