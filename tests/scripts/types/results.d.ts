/** One rank on a podium, and those who share it. */
type PodiumStep = { rank: number; names: string[] };
type ResultRow = { rank: number; name: string; score: string; hasMedal: boolean };
type Results = { club: string; heading: string; podium: PodiumStep[]; rows: ResultRow[]; footnote: string };
