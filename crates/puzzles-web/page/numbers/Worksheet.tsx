/** Dealing puzzles, and a sheet of them to print. */

import type { Deal } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { Checkbox, SelectField, TextField } from "../ui/controls.tsx";
import { binder, freshSeed, given, integer } from "../ui/form.ts";
import { Equation } from "../ui/markup.tsx";
import { Download, Result, type Verdict } from "../ui/Result.tsx";
import { counted } from "../ui/words.ts";
import { view, type ViewProps } from "../view.ts";
import { GAME_CHOICES } from "./games.ts";
import { NO_CHANGES, RULE_LABELS, ruleOptions, Rules } from "./Rules.tsx";

const EXAMPLE = {
  title: "Make 24",
  count: "10",
  level: "",
  numbers: "4",
  from: "1..9",
  targets: "24",
  rules: "basic",
  seed: "1",
  key: "yes",
  ...NO_CHANGES,
  natural: "yes",
};

const LABELS = {
  title: "Heading",
  count: "Puzzles",
  level: "Level",
  numbers: "Numbers in each",
  from: "Drawn from",
  targets: "Targets",
  rules: "Rules",
  seed: "Seed",
  key: "An answer key, on a page of its own",
  ...RULE_LABELS,
};

const SIGNS: Record<string, string> = { " -": " −", " *": " ×", " /": " ÷" };

const LEVELS = [
  ["", "Mixed"],
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
] as const;

export const worksheetView = view({
  path: "numbers/worksheet",
  form: "worksheet",
  tab: "Worksheet",
  title: "Deal a worksheet",
  lead: "Puzzles that all have an answer, ready to print.",
  example: EXAMPLE,
  Body: Worksheet,
});

function Worksheet(props: ViewProps<typeof EXAMPLE>) {
  const { fields, update } = props;
  const job = useCommand("numbers.deal", {
    count: integer(fields.count),
    worksheet: true,
    ...given(fields, "level", "numbers", "from", "targets", "seed"),
    ...ruleOptions(fields),
  });
  const bind = binder(props, LABELS, job.refusal);
  const deal = job.reply;
  return (
    <div class="columns">
      <section class="panel stack" aria-label="What to deal">
        <TextField {...bind("title")} />
        <div class="pair">
          <TextField {...bind("count")} placeholder="10" />
          <SelectField {...bind("level")} choices={LEVELS} />
          <TextField {...bind("numbers")} placeholder="3..4" />
          <TextField {...bind("from")} placeholder="1..100" />
          <TextField {...bind("targets")} placeholder="1..1000" />
          <SelectField {...bind("rules")} choices={GAME_CHOICES} />
        </div>
        <Checkbox {...bind("key")} />
        <Rules {...props} bind={bind} usual="basic" />
      </section>
      <Result
        job={job}
        labels={LABELS}
        verdict={deal && verdict(deal)}
        actions={
          deal && (
            <>
              {deal.omitted > 0 && <Download name="worksheet.txt" text={deal.text} label="Save" />}
              <button type="button" onClick={() => update({ seed: freshSeed() })}>
                Deal again
              </button>
              <button type="button" class="primary" onClick={() => print()}>
                Print
              </button>
            </>
          )
        }
      >
        {deal && deal.hands.length > 0 && (
          <div class="printable">
            <Sheet deal={deal} title={fields.title} isKey={false} />
            {fields.key && <Sheet deal={deal} title={fields.title} isKey />}
          </div>
        )}
      </Result>
    </div>
  );
}

function Sheet({ deal, title, isKey }: { deal: Deal; title: string; isKey: boolean }) {
  return (
    <article class="sheet">
      <header>
        <h3>{[title, isKey && "Answer key"].filter(Boolean).join(": ") || "Make each target"}</h3>
        {!isKey && <span class="name">Name</span>}
      </header>
      {!isKey && <p>{deal.title.replace(/ [-*/](?=[ ;.])/g, (sign) => SIGNS[sign] ?? sign)}</p>}
      <ol>
        {deal.hands.map(({ numbers, target, expression }, index) => (
          <li key={index}>
            <span class="hand">
              {numbers.map((number, index) => (
                <span key={index}>{number.text}</span>
              ))}
            </span>
            {isKey ? (
              <Equation sides={expression ? [target, expression] : [target]} />
            ) : (
              <span class="blank">
                <Equation sides={[target, { text: "", mathml: "" }]} />
              </span>
            )}
          </li>
        ))}
      </ol>
    </article>
  );
}

function verdict({ stopped, hands, omitted }: Deal): Verdict {
  const title = counted(hands.length + omitted, "puzzle");
  const rest = omitted > 0 ? `The sheet has the first ${hands.length}, and “Save” has all.` : "";
  if (stopped) {
    return { tone: "open", title, detail: `The dealing stopped early. ${rest}`, stopped };
  } else if (hands.length === 0) {
    return { tone: "bad", title, detail: "No hand was found that reaches one of the targets." };
  }
  return { tone: "plain", title, detail: rest };
}
