// The values that the package's users pass in. Its declarations are made file by file, so this
// file names no type from another.

export interface Audiogram {
  frequenciesHz: number[];
  levelsDbHl: number[];
  /** How much of each threshold is conductive. */
  airBoneGapsDb?: number[];
}

/** A preset's name, such as `N3`, or thresholds as `earshot listener --json` prints them. */
export type Listener = string | { left: Audiogram; right: Audiogram };

export interface EarFitting {
  frequenciesHz: number[];
  /** Insertion gain for speech at 65 dB SPL. */
  gainsDb: number[];
  compression?: {
    /** For speech at 50 and at 80 dB SPL. */
    softGainsDb: number[];
    loudGainsDb: number[];
    /** The level of speech below which the gain rises no further. */
    thresholdsDbSpl: number[];
    attackMs: number;
    releaseMs: number;
  };
  maxOutputDbSpl?: number;
}

export interface Lowering {
  kind: 'compression' | 'transposition' | 'composition';
  cutoffHz: number;
  ratio?: number;
}

/** A prescription's name, such as `nal-r`, or gains as `earshot fit --json` prints them. */
export type Aid = string | { left: EarFitting; right: EarFitting; lowering?: Lowering };
