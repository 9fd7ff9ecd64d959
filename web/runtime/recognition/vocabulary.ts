// Tokens to text. Whisper's are runs of bytes, which its vocabulary spells as GPT-2's does: a byte
// that Latin-1 can print is itself, and the others are U+0100 onwards, in order.
const printable = (byte: number) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
const BYTES = Array.from({ length: 256 }, (_, byte) => byte);
const BYTE_OF_CHARACTER = [...BYTES, ...BYTES.filter((byte) => !printable(byte))];

export function speller(vocabularyJson: Uint8Array): (tokens: number[]) => string {
  const decoder = new TextDecoder();
  const vocabulary = JSON.parse(decoder.decode(vocabularyJson)) as Record<string, number>;
  const spellings: string[] = [];
  for (const spelling in vocabulary) spellings[vocabulary[spelling] as number] = spelling;
  return (tokens) => {
    const spelled = tokens.map((token) => spellings[token]).join('');
    const bytes = Uint8Array.from(
      spelled,
      (letter) => BYTE_OF_CHARACTER[letter.charCodeAt(0)] ?? 0,
    );
    return decoder.decode(bytes).trim();
  };
}
