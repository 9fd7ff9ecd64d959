// The interface's language, and numbers and lists in it.
export const language = 'en';

export const number = (value: number, digits = 0): string =>
  value
    .toLocaleString(language, { maximumFractionDigits: digits })
    .replace(/^-0$/, '0')
    .replace('-', '−');
export const signed = (value: number): string => (Math.round(value) > 0 ? '+' : '') + number(value);
export const list = (items: string[]): string => new Intl.ListFormat(language).format(items);
