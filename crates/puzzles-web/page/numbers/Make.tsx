/** Reaching targets from given numbers, or from the fewest copies of a digit. */

import type { AnswerTable } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { Checkbox, Choice, TextField } from "../ui/controls.tsx";
import { binder, given, integer } from "../ui/form.ts";
import { Download, Result, type Verdict } from "../ui/Result.tsx";
import { counted, grouped, sentence, stopped } from "../ui/words.ts";
import { view, type ViewProps } from "../view.ts";
import { Answers } from "./Answers.tsx";
import { GAME_CHOICES, GAMES } from "./games.ts";
import { NO_CHANGES, RULE_LABELS, ruleOptions, Rules } from "./Rules.tsx";

const EXAMPLE = {
  rules: "basic",
  numbers: "3 3 8 8",
  digit: "",
  targets: "24",
  all: "",
  closest: "",
  ...NO_CHANGES,
};

const LABELS = {
  rules: "Game",
  numbers: "Numbers",
  digit: "Digit",
  targets: "Target",
  all: "Every different answer",
  closest: "The closest, if out of reach",
  ...RULE_LABELS,
};

export const makeView = view({
  path: "numbers/solve",
  form: "make",
  tab: "Solve",
  title: "Make a number",
  lead: "The simplest way to reach a target, in exact arithmetic.",
  example: EXAMPLE,
  Body: Make,
});

function Make(props: ViewProps<typeof EXAMPLE>) {
  const { fields, replace } = props;
  const isFewest = fields.rules === "tchisla";
  const own = isFewest
    ? { digit: integer(fields.digit) ?? "" }
    : { ...given(fields, "numbers"), all: fields.all !== "", closest: fields.closest !== "" };
  const job = useCommand(isFewest ? "numbers.fewest" : "numbers.make", {
    ...given(fields, "targets"),
    ...own,
    ...ruleOptions(fields),
  });
  const bind = binder(props, LABELS, job.refusal);
  const table = job.reply;

  function pickGame(rules: string) {
    const { numbers = "", targets = "" } = GAMES.find((game) => game.rules === rules) ?? {};
    const closest = rules === "countdown" ? "yes" : "";
    replace({ ...EXAMPLE, rules, numbers, digit: numbers ? "" : "7", targets, closest });
  }

  return (
    <div class="columns">
      <section class="panel stack" aria-label="Puzzle">
        <Choice
          {...bind("rules")}
          value={fields.rules || "basic"}
          onChange={pickGame}
          choices={GAME_CHOICES}
          look="chips"
        />
        <div class="pair wide-first">
          {isFewest ? (
            <TextField {...bind("digit")} large hint="As few copies as will do" />
          ) : (
            <TextField {...bind("numbers")} large hint="With spaces between" />
          )}
          <TextField {...bind("targets")} large hint="Or a range: 1..100" />
        </div>
        {!isFewest && (
          <div>
            <Checkbox {...bind("all")} />
            <Checkbox {...bind("closest")} />
          </div>
        )}
        <Rules {...props} bind={bind} usual="basic" />
      </section>
      <Result
        job={job}
        labels={LABELS}
        verdict={table && verdict(table, isFewest)}
        actions={
          table &&
          table.rows.length > 1 && <Download name="answers.txt" text={table.text} label="Save" />
        }
      >
        {table && <Answers table={table} rules={ruleOptions(fields)} />}
        {table?.end.search === "bounded" && (isFewest || table.reached < table.targets) && (
          <p class="small-print">The search was bounded. {sentence(table.end.reason ?? "")}</p>
        )}
      </Result>
    </div>
  );
}

function verdict(table: AnswerTable, isFewest: boolean): Verdict {
  const { end, targets, reached, rows, omitted, first_gap } = table;
  const isStopped = end.search === "stopped";
  const caveat = isStopped && reached > 0 ? " Simpler answers may exist." : "";
  const cut = { detail: stopped(end) + caveat, stopped: isStopped };
  const answer = rows[0]?.answer;
  if (targets !== 1) {
    const title = `Reached ${grouped(reached)} of ${counted(targets, "target")}`;
    const gap = first_gap === null ? "" : `The first gap is ${first_gap}.`;
    const tone = reached === targets ? "good" : "plain";
    return cut.stopped ? { tone: "open", title, ...cut } : { tone, title, detail: gap };
  } else if (reached === 0) {
    const closest = answer ? `The closest is ${answer.value.text}.` : "";
    return end.search === "exhaustive"
      ? { tone: "bad", title: "Impossible", detail: `Every way was ruled out. ${closest}` }
      : { ...cut, tone: "open", title: "Not found", detail: `${cut.detail} ${closest}` };
  } else if (rows.length > 1) {
    const count = counted(rows.length + omitted, "different answer");
    return { tone: "good", title: cut.stopped ? `At least ${count}` : count, ...cut };
  }
  const copies = `Solved with ${counted(answer?.uses ?? 0, "copy", "copies")}`;
  const detail = cut.detail || (answer?.simplest ? "No answer is simpler." : "");
  return { ...cut, tone: "good", title: isFewest ? copies : "Solved", detail };
}
