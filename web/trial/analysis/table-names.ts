/** Apart from the tables, so that naming them loads none of the analysis. */
export const TABLE_NAMES = ['answers', 'participants', 'outcomes', 'gains', 'dictionary'] as const;
export type TableName = (typeof TABLE_NAMES)[number];
