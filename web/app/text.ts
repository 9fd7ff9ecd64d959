// Every word of the interface. To translate Earshot, translate this file and those in text/.
import type { SettingName } from '../formats/settings.ts';
import type { SheddableStage } from '../runtime/shedding.ts';
import { denoising } from './text/denoising.ts';
import { language, list, number, signed } from './text/format.ts';
import { measures } from './text/measures.ts';

export const text = {
  language,
  name: 'Earshot',
  tagline: 'Hear what a hearing loss takes away, and what helps.',
  cannotStart: (cause: string) =>
    `Earshot could not start. It needs a browser from 2023 or later. ${cause}`,
  close: 'Close',
  cancel: 'Cancel',
  dismiss: 'Dismiss',
  none: 'None',
  working: 'Working…',

  unit: {
    percent: (value: number) => `${number(value)}%`,
    db: (value: number) => `${number(value, 1)} dB`,
    signedDb: (value: number) => `${signed(value)} dB`,
    dbHl: (value: number) => `${number(value, 1)} dB HL`,
    dbSpl: (value: number) => `${number(value)} dB SPL`,
    hz: (value: number) => `${number(value)} Hz`,
    shortHz: (value: number) => (value < 1000 ? number(value) : `${number(value / 1000, 1)}k`),
    metres: (value: number) => `${number(value, 1)} m`,
    seconds: (value: number) => `${number(value, 1)} s`,
    ratio: (value: number) => (value > 30 ? '∞:1' : `${number(value, 1)}:1`),
    plain: number,
  },

  nav: {
    label: 'Ways to use Earshot',
    tour: 'Tour',
    projector: 'Projector',
    summary: 'Summary',
    share: 'Share',
    full: 'Open in Earshot',
    back: 'Back to Earshot',
    credits: 'Credits',
  },

  listen: {
    title: 'Listen',
    play: 'Play',
    pause: 'Pause',
    modesLabel: 'Whose hearing',
    modes: { typical: 'Typical hearing', loss: 'Hearing loss', aided: 'With hearing aids' },
    implants: 'With implants',
    volume: 'Volume',
    volumeHeld:
      'The volume can only be raised in typical hearing, so that switching back is never a shock.',
    levelMatched: 'Even out loudness',
    before: 'Put on headphones and press Play. The sound starts quietly.',
    starting:
      'This is typical hearing: set your volume on it. Your chosen mode follows in a moment.',
    veryQuiet:
      'Very quiet? That is the loss. Do not turn your device up: tick “Even out loudness” instead.',
    tooLoud: 'This would be uncomfortably loud for this listener, so Earshot has turned it down.',
    tooSlow: (stages: string[]) =>
      `This device cannot keep up, so Earshot has given up ${list(stages)}. The predictions are still for your settings.`,
    stages: {
      denoiser: 'the denoiser (for a Wiener filter)',
      displays: 'the live displays',
      treble: 'sound above 12 kHz',
    } satisfies Record<SheddableStage, string>,
    stillTooSlow:
      'The sound may break up on this device. Close other programs, or save the sound under Share.',
    restore: 'Try everything again',
    interrupted: 'The sound was interrupted. Press Play to go on.',
    rateChanged: (hz: number) =>
      `The sound device has changed its rate, and Earshot has followed. It now plays up to ${number(hz / 2000)} kHz.`,
    captions: 'Captions',
    sounds: {
      music: '[Electronic music]',
      alarm: '[An alarm clock beeps, very high]',
      doorbell: '[A doorbell rings]',
      baby: '[A baby cries]',
      birds: '[Birds sing]',
    } as Record<string, string>,
  },

  meter: {
    title: 'Words understood',
    value: (percent: number, mode: string) => `${mode}: about ${number(percent)}% of words`,
    spread: (low: number, high: number) =>
      `Most such listeners get ${number(low)} to ${number(high)}%.`,
    average: 'A prediction for an average listener, not a test of anyone.',
    tinnitus: 'Tinnitus is left out of this number.',
    trace: 'Moment by moment',
    traceLabel: (percent: number) =>
      `Prediction for the last 4 seconds, better ear alone: ${number(percent)}%`,
    missing: {
      implants: 'There is no valid model for implants, so Earshot gives no number.',
      notSpeech: 'There are no words in this scene. Listen for what is left of the sound.',
      tooShort: 'The sound is too short for a prediction.',
      waiting: 'Waiting for speech…',
      failed: 'The prediction could not be made.',
    },
  },

  measures,

  ears: { label: 'Ear to change', both: 'Both', right: 'Right', left: 'Left' },
  ear: { both: 'Both ears', right: 'Right ear', left: 'Left ear' },

  listener: {
    title: 'Whose ears',
    choose: 'Listener',
    own: 'Your own audiogram',
    dragged: 'A preset, as you dragged it',
    groups: { everyday: 'Common kinds', age: 'Average for age', standard: 'Standard audiograms' },
    presets: {
      normal: 'No hearing loss',
      'noise-notch': 'Damage from loud noise',
      'glue-ear': 'Glue ear (a child’s blocked middle ear)',
      mixed: 'Mixed loss (middle and inner ear)',
      'one-deaf-ear': 'One deaf ear (left)',
      N1: 'N1: very mild',
      N2: 'N2: mild',
      N3: 'N3: moderate',
      N4: 'N4: moderate to severe',
      N5: 'N5: severe',
      N6: 'N6: more severe',
      N7: 'N7: profound',
      S1: 'S1: very mild, steep',
      S2: 'S2: mild, steep',
      S3: 'S3: moderate to severe, steep',
    } as Record<string, string>,
    aged: (sex: string, age: string) => `${sex === 'man' ? 'Man' : 'Woman'} of ${age}`,
    grades: {
      normal: 'Normal hearing',
      mild: 'Mild hearing loss',
      moderate: 'Moderate hearing loss',
      'moderately severe': 'Moderately severe hearing loss',
      severe: 'Severe hearing loss',
      profound: 'Profound hearing loss',
      complete: 'Complete hearing loss',
      unilateral: 'Hearing loss in one ear',
    },
    grade: (grade: string) => `${grade} (WHO grade)`,
    chart: 'Audiogram',
    pitch: 'Pitch (Hz), low to high',
    level: 'Hearing level (dB HL)',
    point: (ear: string, hz: string) => `${ear}, threshold at ${hz}`,
    legend: { right: 'Right', left: 'Left', bone: 'By bone', live: 'Sound at the ear now' },
    hint: 'Drag the points. Sounds in the shaded part are too quiet for this listener; the letters show roughly where speech sounds lie.',
    enter: 'Enter or import an audiogram',
  },

  entry: {
    title: 'Your own audiogram',
    private:
      'It stays on this device. Only the thresholds are kept, never a name or a date of birth.',
    typeIt: 'Type it from paper',
    how: 'In dB HL. Leave untested cells empty, and write NR for no response.',
    hz: 'Hz',
    columns: ['Right ○', 'Left ✕', 'Right bone', 'Left bone'],
    cell: (column: string, hz: string) => `${column} at ${hz}`,
    bone: 'Add bone conduction',
    use: 'Use these thresholds',
    nothing: 'Type at least one threshold for each ear.',
    bringIt: 'Or bring it in',
    paste: 'Paste from a spreadsheet',
    usePasted: 'Use pasted table',
    file: 'Choose an audiogram file',
    formats:
      'CSV, Excel, Noah, Interacoustics, FHIR or an Apple Health export. You can also drop it on the page.',
    several: 'The file holds several. Which one?',
    useChosen: 'Use this one',
    done: 'The audiogram is in use.',
  },

  tinnitus: {
    title: 'Tinnitus',
    kind: 'Tinnitus sound',
    kinds: { none: 'None', tone: 'A whistle', hiss: 'A hiss', crickets: 'Crickets' },
    ear: 'Tinnitus ear',
    pitch: 'Tinnitus pitch',
    level: 'Tinnitus loudness',
    limited: 'It is held down to the level of the background noise, for safe listening.',
  },

  scene: {
    title: 'Where',
    source: 'What to listen to',
    sources: { scene: 'A scene', file: 'My file', microphone: 'Microphone' },
    choose: 'Scene',
    names: {
      quiet: 'Quiet room',
      classroom: 'Classroom',
      cafe: 'Café',
      street: 'Street',
      dinner: 'Family dinner',
      booth: 'Hearing test booth',
      music: 'Music',
      alarm: 'Alarm clock',
      doorbell: 'Doorbell',
      baby: 'Crying baby',
      birds: 'Birdsong',
    },
    voice: 'Talker',
    voices: { higher: 'Higher voice', lower: 'Lower voice' },
    noise: 'Noise',
    noises: {
      none: 'Silence',
      room: 'A quiet room’s hum',
      children: 'Children chatting',
      cafe: 'Café',
      street: 'Traffic',
      talker: 'Another talker',
      rain: 'Rain',
      steady: 'Speech-shaped noise',
    },
    snr: 'Signal-to-noise ratio (SNR)',
    level: 'Level at 1 m',
    ownLevel: 'Level',
    distance: 'Distance',
    direction: 'Direction',
    directionValue: (degrees: number) =>
      degrees === 0
        ? 'ahead'
        : Math.abs(degrees) === 180
          ? 'behind'
          : `${number(Math.abs(degrees))}° ${degrees > 0 ? 'right' : 'left'}`,
    reverb: 'Reverberation',
    remote: 'Give the talker a remote microphone (works with aids)',
    plan: (distance: string, direction: string) =>
      `Plan of the room. The talker is ${distance} away, ${direction}.`,
    planLabels: { you: 'You', talker: 'Talker', sound: 'Sound', noise: 'Noise' },
    chooseFile: 'Choose a sound file',
    fileHint: 'WAV, MP3, FLAC and more, up to 10 minutes. It stays on this device.',
    microphoneHint:
      'Nothing is recorded or sent anywhere. Loudspeakers would howl, so wear headphones.',
    headphones: 'I am wearing headphones: start the microphone',
    microphoneOn: 'The microphone is on. Speak, or have someone speak to you.',
    howled: 'The microphone began to howl, so it is muted. Use headphones, and start it again.',
    microphoneLost: 'The microphone was disconnected.',
    processed:
      'This browser keeps its own noise reduction or gain control on, which changes the sound.',
    narrowBand:
      'This microphone has telephone quality, as Bluetooth headsets do. High sounds are missing.',
  },

  aid: {
    title: 'The hearing aids',
    device: 'Device',
    devices: { aids: 'Hearing aids', implants: 'Cochlear implants' },
    implantHint:
      'A noise vocoder with eight channels: a rough sketch of what an implant passes on, not of how it sounds to its user.',
    hear: 'Listen with them',
    slot: 'Compare two fittings',
    slots: { fittingA: 'Fitting A', fittingB: 'Fitting B' },
    method: 'Fitting',
    methods: {
      'nal-r': 'NAL-R',
      'nal-rp': 'NAL-RP',
      'half-gain': 'Half gain',
      'camfit-linear': 'CAMFIT, linear',
      camfit: 'CAMFIT, compressive',
      fig6: 'FIG6, compressive',
    } as Record<string, string>,
    origins: { optimised: 'Optimised', edited: 'Edited by hand', imported: 'Imported' },
    fixed: 'These gains stay as they are when the audiogram changes.',
    deadEar: (ears: string[]) =>
      `${list(ears)}: too little hearing is left for an aid to make speech clear.`,
    chart: 'Gain of the hearing aids',
    gain: 'Gain (dB)',
    curve: 'Curve to change',
    curves: { medium: 'Medium', soft: 'Soft', loud: 'Loud' },
    legend: { soft: 'Soft speech (50 dB)', medium: 'Medium (65)', loud: 'Loud (80)' },
    point: (ear: string, curve: string, hz: string) =>
      `${ear}, gain for ${curve.toLowerCase()} speech at ${hz}`,
    table: 'Gains as numbers',
    ratio: 'Ratio',
    optimise: 'Optimise for this scene',
    optimising: 'Optimising',
    objective: 'Optimiser',
    objectives: {
      dhasp: 'Linear',
      'dhasp-compressive': 'Compressive',
      'dhasp-haspi': 'Thesis: HASPI',
      'dhasp-msbg': 'Thesis: MSBG',
      'dhasp-stoi': 'Thesis: STOI',
    } as Record<string, string>,
    optimised: (before: number, after: number) =>
      `The prediction went from ${number(before)}% to ${number(after)}% of words. That is a model’s score, not advice for a person.`,
    more: 'Compression, frequency lowering and gain tables',
    speed: 'Compression speed',
    speeds: { fast: 'Fast (5 ms, 50 ms)', slow: 'Slow (20 ms, 1 s)', own: 'The fitting’s own' },
    maxOutput: 'Maximum output',
    lowering: 'Frequency lowering',
    lowerings: {
      compression: 'Compression',
      transposition: 'Transposition',
      composition: 'Composition',
    },
    huber: (hz: string, ratio: string) => `Compression from ${hz}, ${ratio}`,
    cutoff: 'Cut-off',
    loweringRatio: 'Lowering ratio',
    import: 'Import a gain table',
    imported: 'The gains are in use.',
    exportCsv: 'Save as CSV',
    exportJson: 'Save as JSON',
  },

  helps: {
    title: 'What would help',
    intro: (percent: number) => `From ${number(percent)}% of words, each change on its own:`,
    options: {
      closer: 'Halve the distance',
      quieter: 'Turn the noise down by 6 dB',
      aids: 'Wear hearing aids',
      remote: 'Use a remote microphone, with aids',
    },
    gain: (points: number) => `${signed(points)} points`,
    try: 'Try it',
    unavailable: 'This needs a scene with speech, and a listener without implants.',
  },

  spectrograms: {
    title: 'See the sound',
    before: 'Typical hearing',
    after: (mode: string) => `Now: ${mode.toLowerCase()}`,
    label: (title: string) => `Spectrogram. ${title}. Pitch rises upwards, and brighter is louder.`,
    hint: 'Pitch rises upwards and brighter is louder. Consonants are the streaks at the top.',
    draw: 'Draw while listening',
  },

  exercise: {
    title: 'Type what you heard',
    intro:
      'Hear one new sentence in the chosen mode and scene, and type the words that you caught.',
    needsVolume: 'First set the volume with the button at the top.',
    hear: 'Hear a sentence',
    answer: 'What you heard',
    check: 'Check',
    said: (sentence: string) => `It was: “${sentence}”`,
    score: (right: number, total: number) => `You got ${right} of ${total} words.`,
    columns: ['Mode', 'Sentences', 'You', 'Predicted'],
    caveat: 'Your own hearing, headphones and practice count too, and single sentences vary a lot.',
  },

  share: {
    title: 'Share',
    privacy:
      'The link holds every setting, the audiogram included, so treat it as health information. Your own sounds and your volume are not in it.',
    local: 'This address works only on this computer. To share it, put Earshot on a web server.',
    link: 'Link',
    copy: 'Copy link',
    copied: 'Copied.',
    qr: 'QR code for the link',
    embed: 'Embed it in a page',
    sound: 'Save this sound as WAV',
    linkNewer:
      'This link is from a newer Earshot, so all of its settings were dropped and the defaults are shown.',
    linkUnreadable:
      'This link is damaged, so all of its settings were dropped and the defaults are shown.',
    linkDropped: (names: string[]) =>
      `Part of this link is damaged. These were dropped, and have their defaults: ${list(names)}.`,
  },

  denoising,

  settingNames: {
    mode: 'mode',
    levelMatched: 'evened loudness',
    listener: 'audiogram',
    tinnitus: 'tinnitus',
    tinnitusEar: 'tinnitus',
    tinnitusHz: 'tinnitus',
    tinnitusDbSpl: 'tinnitus',
    scene: 'scene',
    voice: 'talker',
    noise: 'noise',
    levelDbSpl: 'level',
    snrDb: 'signal-to-noise ratio',
    distanceM: 'distance',
    azimuthDegrees: 'direction',
    reverbSeconds: 'reverberation',
    device: 'device',
    remoteMicrophone: 'remote microphone',
    denoiser: 'denoiser',
    strengthDb: 'denoiser',
    backend: 'denoiser',
    slot: 'chosen fitting',
    fittingA: 'fitting A',
    fittingB: 'fitting B',
    speed: 'compression speed',
    lowering: 'frequency lowering',
    maxOutputDbSpl: 'maximum output',
  } satisfies Record<SettingName, string>,

  tour: {
    label: 'Guided tour',
    progress: (step: number, steps: number) => `Step ${step} of ${steps}`,
    back: 'Back',
    next: 'Next',
    end: 'End the tour',
    steps: {
      typical: [
        'Start with typical hearing',
        'Someone is talking to you in a quiet room. Put on headphones, and set the volume so that the voice is as loud as a real one.',
      ],
      loss: [
        'Now with a moderate loss',
        'The voice is quieter, and duller too. The audiogram shows why: high sounds such as s, f and th lie in the shaded part, and they are what tells one word from another.',
      ],
      louder: [
        'Louder is not clearer',
        'Here the sound is turned back up. It is still blurred, and soft parts drop out while loud ones jump forward. That is why shouting does not help much.',
      ],
      aids: [
        'Hearing aids in quiet',
        'The aids lift each pitch by as much as this ear needs. In a quiet room, most of the words come back.',
      ],
      cafe: [
        'A café, with typical hearing',
        'There is plenty of noise, but healthy ears separate the voice from it with little effort.',
      ],
      cafeAided: [
        'The same café, with aids',
        'Aids make the noise louder along with the voice, and a damaged ear cannot pull them apart. Aids help, but they do not restore typical hearing.',
      ],
      classroom: [
        'At the back of the class',
        'The teacher is five metres away. Echoes and chatter now reach the aids as strongly as the voice does.',
      ],
      remote: [
        'A remote microphone',
        'The teacher wears a microphone that sends the voice straight to the aids. Distance and noise almost vanish. Coming closer and cutting noise work the same way, and cost nothing.',
      ],
    } satisfies Record<string, [title: string, body: string]>,
  },

  projector: {
    leave: 'Leave the projector view',
    keys: [
      ['P', 'play or pause'],
      ['1 2 3', 'mode'],
      ['S', 'scene'],
      ['L', 'listener'],
      ['+ −', 'noise'],
      ['R', 'remote microphone'],
      ['Esc', 'leave'],
    ] satisfies [string, string][],
  },

  summary: {
    title: 'What this hearing is like',
    print: 'Print',
    table: 'Words understood, as predicted for an average listener',
    place: 'Place',
    withRemote: 'With aids and a remote microphone',
    tipsTitle: 'What helps',
    tips: [
      'Come closer, and face the listener in good light.',
      'Turn off or move away from noise, and speak one at a time.',
      'Speak clearly at a natural level. If a sentence is missed, say it another way.',
      'In classrooms and meetings, use a remote microphone and captions.',
    ],
  },

  about: {
    title: 'What a simulation cannot convey',
    body: 'You can take these headphones off. A simulation leaves out the effort and tiredness of listening all day, and also the skills that people build over years: lip-reading, using context, sign language. Two people with the same audiogram can hear very differently.',
    notMedical: 'Earshot is not a hearing test or a medical device.',
  },

  credits: {
    title: 'Credits',
    intro:
      'Recordings are shortened and levelled. Those under a ShareAlike licence keep that licence.',
    columns: ['Sound', 'By', 'From', 'Licence'],
    sounds: [
      [
        'Both voices (synthetic)',
        'Piper text-to-speech, voices “ljspeech” (from Keith Ito and Linda Johnson’s LJ Speech) and “john”',
        'rhasspy/piper-voices',
        'MIT',
      ],
      ['Children chatting (synthetic)', 'The same voices, raised in pitch', 'Earshot', 'MIT'],
      ['Café', 'stephan', 'Blanket', 'Public domain'],
      ['Traffic', 'gezortenplotz', 'Blanket', 'CC BY 3.0'],
      ['Rain', 'alex36917', 'Blanket', 'CC BY 4.0'],
      ['Birdsong', 'Kevin Garlic', 'Blanket', 'CC0'],
      ['Music: “Coherence”', 'Max McCracken', 'Endgame: Singularity', 'CC BY-SA 3.0'],
      ['Alarm clock', 'Tim (corsica_s)', 'freedesktop.org sound theme', 'CC BY-SA 3.0'],
      ['Crying baby', 'Massachusetts Institute of Technology', 'Scratch 1.4', 'CC BY-SA 3.0'],
      ['Doorbell (a bell, at two pitches)', 'AlaskaRobotics', 'Sonic Pi', 'CC0'],
      ['Room hum and speech-shaped noise', 'Generated', 'Earshot', 'MIT'],
      [
        'Head responses',
        'Bill Gardner and Keith Martin, MIT Media Laboratory, 1994',
        'libmysofa',
        'Free with citation',
      ],
    ],
    science:
      'The hearing-loss model is that of Moore, Stone, Baer and Glasberg; the prediction is Kates and Arehart’s HASPI, mapped to words with the listening tests of the first Clarity Prediction Challenge (Barker et al. 2022, CC BY-SA 4.0); the optimiser is Tu’s DHASP.',
    software: 'Software licences',
  },
};
