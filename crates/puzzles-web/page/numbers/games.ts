/** The games on offer. Each is a rule set of the library, with an example. */

export const GAMES = [
  { rules: "basic", name: "24 game", numbers: "3 3 8 8", targets: "24" },
  { rules: "countdown", name: "Countdown", numbers: "25 50 75 100 3 6", targets: "952" },
  { rules: "classic", name: "Four fours", numbers: "4 4 4 4", targets: "0..100" },
  {
    rules: "year",
    name: "Year game",
    numbers: String(new Date().getFullYear()),
    targets: "1..100",
  },
  { rules: "krypto", name: "Krypto", numbers: "2 3 7 12 19", targets: "21" },
  { rules: "tchisla", name: "Tchisla", numbers: "", targets: "2017" },
];

export const GAME_CHOICES = GAMES.map(({ rules, name }) => [rules, name] as const);
