// The study file as a JSON Schema, for editors. `earshot trial check` also checks what it cannot say.
import { toJsonSchema } from '@valibot/to-json-schema';
import { fittingSchema } from '../fitting.ts';
import { line, name, prose, soundFile } from './fields.ts';
import { fittingSpec, STEPS } from './steps.ts';
import { studySchema } from './study.ts';

const steps = Object.fromEntries(STEPS.map((step) => [step.entries.type.literal, step]));

export const studyJsonSchema = {
  title: 'Earshot study',
  ...toJsonSchema(studySchema, {
    errorMode: 'ignore',
    typeMode: 'input',
    definitions: {
      name,
      line,
      prose,
      soundFile,
      fitting: fittingSpec,
      gains: fittingSchema,
      ...steps,
    },
  }),
};
