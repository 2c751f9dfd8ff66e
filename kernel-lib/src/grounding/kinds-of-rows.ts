/** Nouns of tables whose rows are people, */
export const PEOPLE =
  /^(person|employee|staff|customer|client|user|member|student|player|author|patient)$/;

/** things for sale, */
export const GOODS = /^(product|item|article|sku)$/;

/** and things that happen. */
export const EVENT =
  /^(booking|reservation|order|invoice|sale|purchase|transaction|payment|refund|donation|trip|ride|visit|flight|rental|session|connection|attempt|request|download|view|click|call|message|ticket|complaint|review|rating|vote|award|citation|application|appointment|treatment|repair|shipment|delivery|entry|event|error)$/;
