/** Told how far a long job has come. `total` is null where it cannot be known beforehand. */
export type Progress = (step: string, done: number, total: number | null) => void;
