/** What each command of the module replies. The Rust side of each is in `src/`. */
export interface Replies {
  "numbers.rules": RuleCatalogue;
  "numbers.make": AnswerTable;
  "numbers.fewest": AnswerTable;
  "numbers.check": Marking;
  "numbers.deal": Deal;
  "alu.explain": Explanation;
  "alu.run": Run;
  "tiles.cards": Cards;
  "tiles.edit": string;
  "tiles.solve": Solution;
  "tiles.count": TileSearch & { report: { distinct: string; solutions: string } };
  "tiles.hint": Hint;
  "tiles.board": Board & { tiles: Look[][] };
  "tiles.watch": Frame;
  "tiles.generate": End & { file: string | null };
  "tiles.print": string[];
}

export type Command = keyof Replies;

/** The options of a command, named as on the command line. */
export type Options = Record<string, unknown>;

/** Why the library refused its input. */
export interface Refusal {
  message: string;
  /** The option to blame, or `text` for the command's text. */
  field: string | null;
  quote: { line: number; before: string; marked: string; after: string } | null;
}

/** A `failure` is the page's own, such as a lack of memory. */
export interface Outcome<Reply> {
  reply?: Reply;
  refusal?: Refusal;
  failure?: string;
}

/** How a search ended. Only an exhaustive one proves that something is impossible. */
export interface End {
  search: "exhaustive" | "bounded" | "stopped";
  reason?: string;
}

export interface RuleSet {
  name: string;
  meaning: string;
  operations: string[];
  literals: string;
  in_order: boolean;
  subset: boolean;
  whole: boolean;
  natural: boolean;
}

export interface RuleCatalogue {
  operations: { name: string; symbol: string; meaning: string }[];
  sets: RuleSet[];
}

export interface Formula {
  text: string;
  mathml: string;
}

export interface Answer {
  value: Formula;
  expression: Formula;
  uses: number;
  exact: boolean;
  simplest: boolean;
}

export interface AnswerRow {
  target: Formula;
  answer: Answer | null;
}

export interface AnswerTable {
  end: End;
  targets: number;
  reached: number;
  first_gap: string | null;
  rows: AnswerRow[];
  /** The working, if there is only one row. */
  steps: Formula[];
  /** How many further rows only `text` has. */
  omitted: number;
  text: string;
}

export interface Marking {
  report: { valid: boolean | null; reason: string | null; fault: string | null };
  expression: Formula | null;
  value: Formula | null;
  steps: Formula[];
}

export interface Deal {
  stopped: boolean;
  title: string;
  hands: { numbers: Formula[]; target: Formula; expression: Formula | null }[];
  omitted: number;
  text: string;
}

export interface Condition {
  formula: string;
  line: number;
  reasons: string[];
}

export interface Explanation {
  report: End & {
    /** `null` if nothing is accepted, and left out if the search did not get that far. */
    largest?: string | null;
    smallest?: string | null;
    count?: string | null;
    groups?: { conditions: Condition[] }[];
  };
  text: string;
  svg: string | null;
}

export interface Run {
  accepted?: boolean;
  reason?: string;
  line?: number;
  failed?: { condition: string; line: number; values: Record<string, string> }[];
  w?: string;
  x?: string;
  y?: string;
  z?: string;
}

export type Point = [x: number, y: number];

/** One face of a card. `tile` counts from 1, and `drawing` is SVG about the origin. */
export interface CardFace {
  tile: number;
  back: boolean;
  labels: string[];
  drawing: string;
}

export interface Cards {
  faces: CardFace[];
  /** How many further faces are not shown. */
  omitted: number;
  /** Side `s` runs from corner `s` to the next. */
  corners: Point[];
  sides: string[];
  /** The labels in use. */
  labels: string[];
  /** The label of an edge that is still to be entered, and how many of those there are. */
  unfilled_label: string;
  unfilled: number;
}

export interface TileSearch {
  report: End & {
    problems: string[];
    /** The cards to look at again, the likeliest first. */
    diagnosis?: { cards?: Suspect[] };
  };
  /** How the text was understood. */
  reading: string;
  /** The result in words. */
  text: string;
}

export interface Solution extends TileSearch {
  svg: string | null;
  legend: string | null;
  /** Rows and columns, with `null` where there is no cell. */
  board: ({ tile: number | null; turns?: number; face?: number } | null)[][] | null;
}

export interface Suspect {
  tile: number;
  sides: string[];
}

/** Tiles, rows and columns count from 1. */
export interface Placement {
  tile: number;
  row: number;
  column: number;
  turns: number | null;
  face?: number;
}

export interface Hint extends TileSearch {
  report: TileSearch["report"] & {
    hint: Placement | null;
    solved: boolean;
    remove_one: Placement[];
    remove_all: Placement[];
  };
  /** The board with the placed tiles and the hinted one. */
  board: Board;
}

export interface Cell {
  row: number;
  column: number;
  centre: Point;
  corners: Point[];
  /** The tile that lies there, its turns, and its edges in words. */
  piece: { tile: number; turns: number; edges: string } | null;
}

export interface Board {
  svg: string;
  extent: Point;
  cells: Cell[];
  mismatches: number;
  solved: boolean;
}

/** How a tile looks after some number of turns, and its edges in words. */
export interface Look {
  drawing: string;
  edges: string;
}

export interface Frame {
  svg: string;
  /** How many moves have been made. */
  moves: number;
  tries: number;
  solutions: number;
  last: "start" | "place" | "take back" | "solved" | "end";
  /** The cell of the last move, and the tile that went there. */
  cell: { row: number; column: number; tile: number | null } | null;
}
