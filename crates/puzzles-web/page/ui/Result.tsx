/** The panel in which a command's progress and outcome are shown. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Running } from "../engine/useCommand.ts";
import { Blame, Prose } from "./controls.tsx";
import { LineLink } from "./Editor.tsx";

/** A search that ends sooner shows no progress, which would only flicker. */
const MS_UNTIL_SLOW = 300;

/** What was found, in a line or two. A screen reader says it whenever it changes. */
export interface Verdict {
  tone: "good" | "bad" | "open" | "plain";
  title: string;
  detail?: string;
  /** Whether a stop cut the search short. */
  stopped?: boolean;
}

interface Props {
  job: Running<unknown>;
  /** The labels of the fields that show their own refusals. */
  labels: Record<string, string>;
  verdict: Verdict | undefined;
  toolbar?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Result({ job, labels, verdict, toolbar, actions, children }: Props) {
  const elapsed = useElapsed(job.since);
  const isSlow = elapsed >= MS_UNTIL_SLOW;
  const [stopped, setStopped] = useState<number>();
  const { refusal, failure } = job;
  const field = refusal?.field;
  const blamed = field && Object.hasOwn(labels, field) ? labels[field] : undefined;
  let shown = verdict;
  if (isSlow) shown = { tone: "plain", title: stopped === job.since ? "Stopping…" : "Searching…" };
  else if (failure) shown = { tone: "bad", title: "No result", detail: failure, stopped: true };
  else if (refusal)
    shown = { tone: "open", title: blamed ? `Look at “${blamed}”` : "Something needs changing" };

  function stop() {
    setStopped(job.since);
    job.stop();
  }

  return (
    <section class="panel result" aria-label="Result" data-running={job.since !== undefined}>
      {toolbar}
      <div class="result-head">
        <div role="status">
          {shown && (
            <VerdictLine verdict={shown}>
              {refusal && !isSlow && <Blame refusal={refusal} hasLines={false} />}
            </VerdictLine>
          )}
        </div>
        <div class="actions">
          {refusal?.field === "text" && refusal.quote && blamed && !isSlow && (
            <LineLink line={refusal.quote.line} />
          )}
          {(isSlow || shown?.stopped) && (
            // One button, so that the keyboard's focus survives the stop.
            <button type="button" onClick={isSlow ? stop : job.restart}>
              {isSlow ? "Stop" : "Search again"}
            </button>
          )}
          {!isSlow && actions}
        </div>
      </div>
      {isSlow && (
        <div class="progress">
          {job.fraction === undefined ? (
            <progress key="unknown" aria-label="Progress" />
          ) : (
            <progress aria-label="Progress" value={job.fraction} />
          )}
          <span>{Math.floor(elapsed / 1000)} s</span>
        </div>
      )}
      <div class="result-body" hidden={isSlow}>
        {children}
      </div>
    </section>
  );
}

const SIGNS = {
  good: "M6 10.5l2.8 2.8L14 7.5",
  bad: "M7 7l6 6m0-6l-6 6",
  open: "M10 6v4.5m0 3.4v.1",
};

export function VerdictLine(props: { verdict: Verdict; children?: ComponentChildren }) {
  const { tone, title, detail } = props.verdict;
  return (
    <div class={`verdict ${tone}`}>
      {tone !== "plain" && (
        <svg viewBox="0 0 20 20" aria-hidden="true">
          <circle cx="10" cy="10" r="10" />
          <path d={SIGNS[tone]} />
        </svg>
      )}
      <div>
        <h2>{title}</h2>
        <p>
          {detail && <Prose text={detail} />}
          {props.children}
        </p>
      </div>
    </div>
  );
}

/** The milliseconds since a moment, kept up to date, or 0 if there is none. */
function useElapsed(since: number | undefined): number {
  const [now, setNow] = useState(0);
  useEffect(() => {
    if (since === undefined) return;
    const timer = setInterval(() => setNow(performance.now()), MS_UNTIL_SLOW);
    return () => clearInterval(timer);
  }, [since]);
  return since === undefined ? 0 : now - since;
}

export function Download({ name, text, label }: { name: string; text: string; label: string }) {
  function save() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return (
    <button type="button" onClick={save}>
      {label}
    </button>
  );
}
