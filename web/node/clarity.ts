// How the Clarity challenges name their sounds: `scene_listener_system`, or in the third prediction
// challenge `challenge_system_scene_listener`.

export interface ClarityName {
  challenge?: string;
  scene: string;
  listener: string;
  system: string;
}

const FORMS = [
  /^(?<scene>S\d+)_(?<listener>L\d+)_(?<system>.+)$/,
  /^(?<challenge>CEC\d)_(?<system>.+)_(?<scene>S\d+)_(?<listener>L\d+)$/,
];

export function parseClarityName(signal: string): ClarityName | undefined {
  return FORMS.map((form) => form.exec(signal)?.groups).find(Boolean) as ClarityName | undefined;
}

/** What a sound's clean reference may be called, the likeliest first. */
export function referenceNames(signal: string): string[] {
  const name = parseClarityName(signal);
  if (!name) return [`${signal}_ref`];
  if (name.challenge) return [`${name.challenge}_${name.scene}_ref`];
  return ['target_ref', 'reference', 'target_anechoic', 'target_anechoic_CH1'].map(
    (kind) => `${name.scene}_${kind}`,
  );
}
