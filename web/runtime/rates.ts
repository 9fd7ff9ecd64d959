/** The sample rates that the core designs its filters for. */
export const LOWEST_RATE_HZ = 16000;
export const HIGHEST_RATE_HZ = 96000;

/** That of the models that listen to speech. */
export const MODEL_RATE_HZ = 16000;
