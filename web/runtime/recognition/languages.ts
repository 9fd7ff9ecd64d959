const names = new Intl.DisplayNames('en', { type: 'language' });

/** For the code that an `Opening` gives. */
export const languageName = (code: string): string =>
  code === 'und' ? 'another language' : (names.of(code) ?? code);
