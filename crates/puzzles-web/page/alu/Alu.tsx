/** An ALU program: its answers, their explanation, and a number to try. */

import isbn from "../../../puzzles/examples/data/isbn.alu?raw";
import monad from "../../../puzzles/examples/data/monad.alu?raw";
import type { Explanation } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { Disclosure, TextField } from "../ui/controls.tsx";
import { Editor, LineLink, OpenFile } from "../ui/Editor.tsx";
import { Examples } from "../ui/Examples.tsx";
import { binder, given } from "../ui/form.ts";
import { Picture } from "../ui/markup.tsx";
import { Result, type Verdict } from "../ui/Result.tsx";
import { counted, grouped, stopped } from "../ui/words.ts";
import { view, type ViewProps } from "../view.ts";
import { Trial } from "./Trial.tsx";

const EXAMPLE = { input: "74998749899917", digits: "", accept: "", pattern: "", text: monad };
const UNSET = { input: "", digits: "", accept: "", pattern: "" };

const EXAMPLES = {
  "A model number checker": EXAMPLE,
  "The check digit of an ISBN": { ...UNSET, text: isbn, digits: "0..9", input: "0306406152" },
};

const LABELS = {
  text: "Program",
  input: "Try a number",
  digits: "Digits",
  accept: "Accepted if",
  pattern: "Fixed digits",
};

const MOST_CONDITIONS = 50;
const LONGEST_TEXT = 100_000;

export const aluView = view({
  path: "alu",
  form: "alu",
  tab: "ALU",
  title: "Solve an ALU program",
  lead: "The inputs that a program accepts, and why, as in Advent of Code 2021, day 24.",
  example: EXAMPLE,
  Body: Alu,
});

function Alu(props: ViewProps<typeof EXAMPLE>) {
  const { fields, update, replace } = props;
  const settings = given(fields, "digits", "accept", "pattern");
  const job = useCommand("alu.explain", settings, fields.text);
  const input = fields.input.trim();
  const canTry = input !== "" && !job.refusal;
  const trial = useCommand("alu.run", canTry ? { ...settings, input } : null, fields.text);
  const bind = binder(props, LABELS, job.refusal);
  return (
    <div class="columns">
      <div class="stack">
        <section class="panel stack" aria-label="Program and options">
          <Editor {...bind("text")} marked={trial.reply?.failed?.map(({ line }) => line)} />
          <div class="actions">
            <Examples examples={EXAMPLES} onPick={replace} />
            <OpenFile onOpen={(text) => replace({ text, input: "" })} />
          </div>
          <Disclosure title={Object.keys(settings).length ? "Options (changed)" : "Options"}>
            <div class="pair">
              <TextField {...bind("digits")} placeholder="1..9" />
              <TextField {...bind("accept")} placeholder="z=0" />
            </div>
            <TextField {...bind("pattern")} hint="Such as 9??3, with ? for each free digit" />
          </Disclosure>
        </section>
        <Trial field={bind("input")} trial={trial} />
      </div>
      <Result job={job} labels={LABELS} verdict={job.reply && verdict(job.reply)}>
        {job.reply && <Explained {...job.reply} onTry={(input) => update({ input })} />}
      </Result>
    </div>
  );
}

function Explained({ report, svg, text, onTry }: Explanation & { onTry: (input: string) => void }) {
  const conditions = report.groups?.flatMap((group) => group.conditions) ?? [];
  conditions.sort((a, b) => a.line - b.line);
  const extremes = { Largest: report.largest, Smallest: report.smallest };
  return (
    <>
      {report.largest !== null && (
        <dl class="extremes">
          {Object.entries(extremes).map(([name, input]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>
                <span class="figure">{input === "" ? "no digits" : (input ?? "not known")}</span>
                {input && (
                  <button type="button" class="link" onClick={() => onTry(input)}>
                    Try<span class="unseen"> the {name}</span>
                  </button>
                )}
              </dd>
            </div>
          ))}
        </dl>
      )}
      {svg && (
        <div class="scroller" tabIndex={0} role="group" aria-label="Picture">
          <Picture svg={svg} look="diagram" label="The digits, and the conditions listed below" />
        </div>
      )}
      {conditions.length > 0 && <h3>Conditions</h3>}
      <ul class="conditions">
        {conditions.slice(0, MOST_CONDITIONS).map(({ formula, line, reasons }, index) => (
          <li key={index}>
            <div>
              <code>{formula}</code> <LineLink line={line} />
            </div>
            <p>{reasons.join(" ")}</p>
          </li>
        ))}
        {conditions.length > MOST_CONDITIONS && (
          <li>and {grouped(conditions.length - MOST_CONDITIONS)} more</li>
        )}
      </ul>
      <Disclosure title="The whole explanation">
        <pre class="scroller" tabIndex={0}>
          {text.slice(0, LONGEST_TEXT)}
          {text.length > LONGEST_TEXT && "…"}
        </pre>
      </Disclosure>
    </>
  );
}

function verdict({ report }: Explanation): Verdict {
  if (report.search === "stopped") {
    return { tone: "open", title: "Not finished", detail: stopped(report), stopped: true };
  } else if (report.largest === null) {
    return { tone: "bad", title: "No input is accepted" };
  }
  const { count } = report;
  const isReadable = count && count.length <= 30;
  const many = count ? `At least 10^${count.length - 1} inputs are accepted` : "Solved";
  const title = isReadable ? `${counted(count, "input is", "inputs are")} accepted` : many;
  return { tone: "good", title };
}
