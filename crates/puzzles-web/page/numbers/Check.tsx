/** Marking an answer. */

import type { Marking } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { LinesField, SelectField, TextField } from "../ui/controls.tsx";
import { binder, given } from "../ui/form.ts";
import { Result, type Verdict } from "../ui/Result.tsx";
import { sentence } from "../ui/words.ts";
import { view, type ViewProps } from "../view.ts";
import { Worked } from "./Answers.tsx";
import { GAME_CHOICES } from "./games.ts";
import { NO_CHANGES, RULE_LABELS, ruleOptions, Rules } from "./Rules.tsx";

const EXAMPLE = {
  text: "6 / (1 - 3/4)",
  using: "1 3 4 6",
  equals: "24",
  rules: "basic",
  ...NO_CHANGES,
};

const LABELS = {
  text: "Answer",
  using: "Numbers",
  equals: "Target",
  rules: "Rules",
  ...RULE_LABELS,
};

export const checkView = view({
  path: "numbers/check",
  form: "check",
  tab: "Check",
  title: "Check an answer",
  lead: "Its exact value, and whether it keeps to the numbers and the rules.",
  example: EXAMPLE,
  Body: Check,
});

function Check(props: ViewProps<typeof EXAMPLE>) {
  const { fields } = props;
  const job = useCommand("numbers.check", {
    expression: fields.text,
    steps: true,
    ...given(fields, "using", "equals"),
    ...ruleOptions(fields),
  });
  const bind = binder(props, LABELS, job.refusal);
  const { expression, value, steps = [] } = job.reply ?? {};
  return (
    <div class="columns">
      <section class="panel stack" aria-label="Answer to check">
        <LinesField {...bind("text")} rows={3} hint="One sum, or steps such as 7+1=8, 8x3=24" />
        <div class="pair wide-first">
          <TextField {...bind("using")} placeholder="any" />
          <TextField {...bind("equals")} placeholder="any" />
        </div>
        <SelectField {...bind("rules")} choices={[["", "Any operation"], ...GAME_CHOICES]} />
        <Rules {...props} bind={bind} />
      </section>
      <Result job={job} labels={LABELS} verdict={job.reply && verdict(job.reply)}>
        {expression && <Worked sides={value ? [expression, value] : [expression]} steps={steps} />}
      </Result>
    </div>
  );
}

function verdict({ report: { valid, reason, fault } }: Marking): Verdict {
  const detail = reason ? sentence(reason) : "";
  if (valid === null || fault === "undecided") {
    return { tone: "open", title: "Not decided", detail, stopped: fault !== "undecided" };
  }
  return valid ? { tone: "good", title: "Correct" } : { tone: "bad", title: "Not correct", detail };
}
