// What a column's name says about its values. Names only ever decide between readings that fit.

const words = (name: string) =>
  name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}#]+/gu, ' ')
    .trim();

export const namesVersion = (name: string) =>
  /(^| )(version|ver|release|build|revision|firmware)s?$/.test(words(name));

export const namesId = (name: string) =>
  /(^| )(id|key|code|no|nr|number|ref|reference|sku|zip|postcode|phone|tel|account|ip|ssn)$|#$/.test(
    words(name),
  );

/** Where `12 b` is no figure with a flag. */
export const namesPlace = (name: string) =>
  /(^| )(room|seat|house|flat|unit|gate|class|size|address)$|nummer$/.test(words(name));

/** True for `Order date` and `Date of birth`, but not for `Sales to date`. */
export const namesDate = (name: string) =>
  /^day$|(^| )(?<!(to|by|per|on|at) )(date|fecha)$|datum$|^(date|fecha) (of|de|du) |日期$/.test(
    words(name),
  );

export const namesRemark = (name: string) =>
  /(^| )(note|footnote|comment|remark|flag|memo|warning|bemerkung|anmerkung|remarque|nota|opmerking)(s|en)?$/.test(
    words(name),
  );

export const namesDescription = (name: string) =>
  /(^| )(description|details|transaction|payee|narrative|narration|particulars|memo|verwendungszweck|buchungstext|beschreibung|libellé|concepto|descripción|descrizione|omschrijving)$/.test(
    words(name),
  );
