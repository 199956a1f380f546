/** One number run through the program, with the conditions that it fails. */

import type { Run } from "../engine/commands.ts";
import type { Running } from "../engine/useCommand.ts";
import { TextField } from "../ui/controls.tsx";
import { LineLink } from "../ui/Editor.tsx";
import type { Binding } from "../ui/form.ts";
import { VerdictLine, type Verdict } from "../ui/Result.tsx";
import { grouped, sentence } from "../ui/words.ts";

const MOST_FAILURES = 20;

export function Trial({ field, trial }: { field: Binding; trial: Running<Run> }) {
  const { reply: run, refusal, failure } = trial;
  const failed = run?.failed ?? [];
  return (
    <section class="panel stack trial" aria-label="Trial">
      <TextField {...field} large refusal={refusal} />
      <div role="status">
        {failure && <VerdictLine verdict={{ tone: "bad", title: "No result", detail: failure }} />}
        {run && <VerdictLine verdict={verdict(run)} />}
        <ul class="conditions">
          {failed.slice(0, MOST_FAILURES).map(({ condition, line, values }, index) => (
            <li key={index}>
              <div>
                <code>{condition}</code> fails on <LineLink line={line} />
              </div>
              <p>
                {Object.entries(values)
                  .map(([name, value]) => `${name} is ${value}`)
                  .join(", ")}
              </p>
            </li>
          ))}
          {failed.length > MOST_FAILURES && (
            <li>and {grouped(failed.length - MOST_FAILURES)} more</li>
          )}
        </ul>
      </div>
    </section>
  );
}

function verdict(run: Run): Verdict {
  const detail = run.reason ? sentence(run.reason) : "";
  if (run.accepted === undefined) return { tone: "open", title: "Not decided", detail };
  return run.accepted
    ? { tone: "good", title: "Accepted" }
    : { tone: "bad", title: "Not accepted", detail };
}
