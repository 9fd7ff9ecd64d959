// Every word of the participant's page. A study's `labels` replace any of them, by name.
export const WORDS = {
  loading: 'Loading…',
  cannotStart: 'The study could not start. {cause}',
  insecure: 'It must be opened through https://, or the browser will not play its sound.',
  closed: 'This is a pilot with simulated listeners, and takes no participants.',
  tryAgain: 'Try again',
  step: 'Step {at} of {count}',
  place: '{at} of {count}',
  practice: 'Practice {at} of {count}',
  secondTry: 'Second try: {at} of {count}',
  continue: 'Continue',
  play: 'Play',
  pause: 'Pause',
  listenFirst: 'Please listen first.',
  preparing: 'Preparing the hearing aid…',
  starting: 'Starting…',

  consentTitle: 'Taking part',
  agree: 'I agree to take part',
  decline: 'I do not agree',
  declined: 'Thank you for your time. Nothing has been stored or sent.',
  instructionTitle: 'Please read',

  removeAidsTitle: 'Take out your hearing aids',
  removeAidsText:
    'This page is the hearing aid for now. If you wear your own, take them out and put on headphones, so that the sound is not amplified twice. Do not stream to your aids.',
  removed: 'I have taken them out',
  noAids: 'I do not wear hearing aids',

  audiogramTitle: 'Your audiogram',
  audiogramText:
    'Type your hearing thresholds, or bring them in from a file. Only the thresholds are sent: never the file, a name or a date of birth.',
  noAudiogram: 'I do not have an audiogram',
  checkThresholds: 'Are these your thresholds, in dB HL?',
  rightEar: 'Right',
  leftEar: 'Left',
  thresholdsRight: 'Yes, continue',
  thresholdsWrong: 'No, change them',

  levelTitle: 'Set a comfortable level',
  levelText:
    "Close anything else that can make a sound, and silence notifications: they would be far louder than the study.\n\nSit somewhere quiet, and put on headphones. Turn your device's volume well down, and press Play. Then turn it up until the talker is as loud as in a comfortable conversation.\n\nFrom then on, leave your device's volume alone. If a sound is ever uncomfortable, take off the headphones.",
  trim: 'Fine adjustment',
  comfortable: 'This is comfortable',
  tooQuiet: 'It is too quiet even at full volume',

  resumeTitle: 'Welcome back',
  resumeText:
    'Your answers so far are kept. Use the same headphones, with any hearing aids out. Press Play, and check that the talker is as comfortable as before.',

  headphonesTitle: 'Headphone check',
  headphonesText:
    'You will hear three bursts of noise. One has a faint tone hidden in it. Which one? If you cannot tell, guess.',
  noise: 'Noise {at}',

  questionnaireTitle: 'Some questions',
  optional: '(optional)',
  unanswered: 'Please answer this question.',

  adjustTitle: 'Adjust the hearing aid',
  adjustText: 'While the sound plays, adjust it until it is as you would want it for listening.',
  loudness: 'Loudness',
  loudnessDown: 'Softer',
  loudnessUp: 'Louder',
  fullness: 'Fullness',
  fullnessDown: 'Thinner',
  fullnessUp: 'Fuller',
  crispness: 'Crispness',
  crispnessDown: 'Duller',
  crispnessUp: 'Crisper',
  tilt: 'Tone',
  tiltDown: 'Deeper',
  tiltUp: 'Brighter',
  steps: '{count} steps',
  atLimit: 'That is as far as it goes.',
  justRight: 'This is just right',

  chooseTitle: 'Which do you prefer?',
  chooseText: 'Listen to both, as often as you like. Then say which you would rather listen to.',
  listenTo: 'Listen to {name}',
  prefer: 'I prefer {name}',
  neither: 'No preference',
  listenToAll: 'Please listen to each sound first.',

  digitsTitle: 'Digits in noise',
  digitsText:
    'You will hear three digits in noise, once. Type them in order. It is meant to become hard: guess when you must.',
  digits: 'The three digits',
  threeDigits: 'Please type three digits. Guess if you must.',

  sentenceTitle: 'Type what you hear',
  sentenceText:
    'You will hear a sentence, once. Type every word that you catch, or leave the box empty.',
  sentence: 'The sentence',

  rateTitle: 'Rate the sound quality',
  rateText:
    'Compare each sound with the reference, and rate its quality. One of them is the reference again, and should get 100.',
  reference: 'the reference',
  quality: 'Quality of {name}',
  notRated: 'not rated',
  rateAll: 'Please rate each sound.',
  bad: 'bad',
  poor: 'poor',
  fair: 'fair',
  good: 'good',
  excellent: 'excellent',

  saved: 'All answers are saved.',
  saving: 'Saving…',
  offline: 'The study cannot be reached just now. Carry on: your answers are kept on this device.',
  refused: 'The study did not take your answers ({cause}) They are kept on this device.',
  notStored:
    'This browser could not store your answer. Free some space on the device, and it will carry on.',

  turnDown: "Turn your device's volume down now, or the next thing that you play may be very loud.",
  sendingTitle: 'Sending your answers',
  sendingText:
    'Please keep this page open. If this does not finish, come back to this link later on the same device, or download your answers and send the file to the researcher.',
  download: 'Download my answers',
  doneTitle: 'Thank you',
  doneText: 'All your answers have been saved.',
  code: 'Your completion code:',
  leave: 'Finish',
  nextPerson: 'Clear this device for someone else',
  nextPersonText:
    'Your answers stay with the study. To withdraw later, you would need to give the researcher your participant id.',

  elsewhereTitle: 'Open in another tab',
  elsewhereText: 'The study is open in another tab or window, and can run in only one.',
  continueHere: 'Continue here',

  withdraw: 'Withdraw from the study',
  withdrawText: 'This deletes all your answers, here and from the study. It cannot be undone.',
  withdrawNow: 'Delete my answers',
  withdrawingTitle: 'Withdrawing',
  withdrawingText:
    'Your answers are gone from this device. Keep this page open until the study has confirmed that it has deleted them too, or send the researcher your participant id.',
  withdrawnTitle: 'You have withdrawn',
  withdrawnText: 'Your answers have been deleted.',

  id: 'Participant id: {id}',
  contact: 'Contact: {contact}',
  notMedical: 'This is not a hearing test or a medical device.',
  credits: 'Credits',
};

export type Word = keyof typeof WORDS;

let words = WORDS;

export function setLabels(labels: Record<string, string>): void {
  words = { ...WORDS, ...labels };
}

export function say(word: Word, values: Record<string, string | number> = {}): string {
  return words[word].replace(/\{(\w+)\}/g, (whole, key: string) =>
    Object.hasOwn(values, key) ? String(values[key]) : whole,
  );
}

/** The sounds that only trials have. The main page credits the rest. */
export const CREDITS = [['Spoken digits', 'Allison Smith', 'Asterisk core sounds', 'CC BY-SA 3.0']];
