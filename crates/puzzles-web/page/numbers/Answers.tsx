/** Answers, set as mathematics, with their steps. */

import { useState } from "preact/hooks";

import type { AnswerRow, AnswerTable, End, Formula, Options } from "../engine/commands.ts";
import { useCommand } from "../engine/useCommand.ts";
import { Equation } from "../ui/markup.tsx";
import { counted, grouped } from "../ui/words.ts";

/** Setting more formulas at once would hold up the typing. */
const ROWS_AT_A_TIME = 120;

const MISSING: Record<End["search"], string> = {
  exhaustive: "impossible",
  bounded: "not found",
  stopped: "not found yet",
};

/** `rules` are the options of the search, which may define operations. */
export function Answers({ table, rules }: { table: AnswerTable; rules: Options }) {
  const [more, setMore] = useState({ table, shown: ROWS_AT_A_TIME });
  const shown = more.table === table ? more.shown : ROWS_AT_A_TIME;
  const { rows, omitted } = table;
  if (rows.length === 1) {
    const answer = rows[0]?.answer;
    return answer && <Worked sides={[answer.value, answer.expression]} steps={table.steps} />;
  }
  return (
    <>
      <ul class="answers">
        {rows.slice(0, shown).map((row, index) => (
          <li key={index}>
            <Row row={row} rules={rules} missing={MISSING[table.end.search]} />
          </li>
        ))}
      </ul>
      {shown < rows.length ? (
        <div class="actions centred">
          <button type="button" onClick={() => setMore({ table, shown: shown + ROWS_AT_A_TIME })}>
            Show more ({grouped(rows.length + omitted - shown)} left)
          </button>
        </div>
      ) : (
        omitted > 0 && <p class="small-print">“Save” has the other {counted(omitted, "row")}.</p>
      )}
    </>
  );
}

/** One equation, large, with its steps below. */
export function Worked({ sides, steps }: { sides: Formula[]; steps: Formula[] }) {
  return (
    <>
      <div class="worked" tabIndex={0} role="group" aria-label="Answer">
        <Equation sides={sides} />
      </div>
      {steps.length > 1 && (
        <>
          <h3>Step by step</h3>
          <Steps steps={steps} />
        </>
      )}
    </>
  );
}

function Steps({ steps }: { steps: Formula[] }) {
  return (
    <ol class="steps">
      {steps.slice(0, ROWS_AT_A_TIME).map((step, index) => (
        <li key={index}>
          <Equation sides={[step]} />
        </li>
      ))}
      {steps.length > ROWS_AT_A_TIME && <li>and {grouped(steps.length - ROWS_AT_A_TIME)} more</li>}
    </ol>
  );
}

function Row(props: { row: AnswerRow; rules: Options; missing: string }) {
  const {
    row: { target, answer },
    rules,
    missing,
  } = props;
  const [isOpen, setOpen] = useState(false);
  const options = answer && { ...rules, expression: answer.expression.text, steps: true };
  const check = useCommand("numbers.check", isOpen ? options : null);
  const miss = (
    <span class="missing">
      <Equation sides={[target]} /> {missing}
      {answer && "; the closest is"}
    </span>
  );
  if (!answer) return miss;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <span>
          {!answer.exact && miss}
          <Equation sides={[answer.value, answer.expression]} />
        </span>
      </summary>
      {check.reply && <Steps steps={check.reply.steps} />}
    </details>
  );
}
