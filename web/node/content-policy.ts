// Each page states its Content-Security-Policy in a tag, which holds on any host. Workers obey only
// a header on their own scripts, so our servers repeat the tag as one.
import { readFileSync } from 'node:fs';

export const POLICY_TAG = /<meta\s+http-equiv="Content-Security-Policy"\s+content="([^"]+)"\s*\/>/;

export function policyOf(htmlPath: string): string {
  const policy = POLICY_TAG.exec(readFileSync(htmlPath, 'utf8'))?.[1];
  if (!policy) throw new Error(`${htmlPath} states no Content-Security-Policy.`);
  return policy;
}
