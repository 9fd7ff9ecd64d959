// Beam search, and the uncertainty of its result (Tu 2023, section 6.2.1, with one model).
export interface Hypothesis {
  /** With the token that ends it, once it has ended. */
  tokens: number[];
  logProbability: number;
  /** The decoder's output from which each token was chosen. */
  states: Float32Array[];
}

/** What the decoder makes of one hypothesis. */
export interface Continuations {
  state: Float32Array;
  /** The likeliest next tokens: at least one more than the beam is wide. */
  candidates: { token: number; logProbability: number }[];
}

/** Feeds each token after the hypothesis of the previous step that its `parent` counts to. */
export type Step = (latest: { token: number; parent: number }[]) => Promise<Continuations[]>;

const perToken = ({ tokens, logProbability }: Hypothesis) => logProbability / tokens.length;

/**
 * The hypotheses that ended, by their probability per token. One that is still going after
 * `mostTokens` is left out: it is a loop, of which a recogniser can be very sure.
 */
export async function searchBeam(
  step: Step,
  first: number,
  { end, width, mostTokens }: { end: number; width: number; mostTokens: number },
): Promise<Hypothesis[]> {
  let ended: Hypothesis[] = [];
  let beam: (Hypothesis & { token: number; parent: number })[] = [
    { tokens: [], logProbability: 0, states: [], token: first, parent: 0 },
  ];
  for (let length = 0; length < mostTokens; length++) {
    const answers = await step(beam);
    const longer = beam
      .flatMap(({ tokens, logProbability, states }, parent) => {
        const { state, candidates } = answers[parent] as Continuations;
        return candidates.map((next) => ({
          tokens: [...tokens, next.token],
          logProbability: logProbability + next.logProbability,
          states: [...states, state],
          token: next.token,
          parent,
        }));
      })
      .sort((a, b) => b.logProbability - a.logProbability);
    ended = [...ended, ...longer.slice(0, width).filter(({ token }) => token === end)]
      .sort((a, b) => perToken(b) - perToken(a))
      .slice(0, width);
    beam = longer.filter(({ token }) => token !== end).slice(0, width);
    const [leader, last] = [beam[0], ended[width - 1]];
    if (!leader || (last && perToken(leader) <= perToken(last))) break;
  }
  return ended;
}

/** The geometric mean of the tokens' probabilities (equation 6.4). */
export const confidenceOf = (best: Hypothesis): number => Math.exp(perToken(best));

/** In nats a token, at a temperature of 1 (equation 6.5). */
export function entropyOf(beam: Hypothesis[]): number {
  const most = Math.max(...beam.map(({ logProbability }) => logProbability));
  const weightOf = ({ logProbability }: Hypothesis) => Math.exp(logProbability - most);
  const total = beam.reduce((sum, each) => sum + weightOf(each), 0);
  return beam.reduce((sum, each) => sum - (weightOf(each) / total) * perToken(each), 0);
}
