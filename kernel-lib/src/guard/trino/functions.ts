import { wordSet } from '../../protocol/index.js';
import { WINDOWS } from '../functions/aggregates.js';

export const TRINO_AGGREGATES = wordSet(`
  any_value approx_distinct approx_most_frequent arbitrary array_agg avg bitwise_and_agg
  bitwise_or_agg bitwise_xor_agg bool_and bool_or checksum corr count count_if covar_pop covar_samp
  every geometric_mean histogram kurtosis listagg map_agg map_union max max_by min min_by
  multimap_agg regr_intercept regr_slope skewness stddev stddev_pop stddev_samp sum var_pop var_samp
  variance`);

const SCALARS = wordSet(`
  coalesce format greatest if least nullif try typeof uuid version

  at_timezone current_timezone date date_add date_diff date_format date_parse date_trunc day
  day_of_month day_of_week day_of_year dow doy format_datetime from_iso8601_date
  from_iso8601_timestamp from_iso8601_timestamp_nanos from_unixtime from_unixtime_nanos hour
  human_readable_seconds last_day_of_month millisecond minute month now parse_datetime
  parse_duration quarter second timezone timezone_hour timezone_minute to_iso8601 to_milliseconds
  to_unixtime week week_of_year with_timezone year year_of_week yow

  abs acos asin atan atan2 beta_cdf bit_count bitwise_and bitwise_left_shift bitwise_not bitwise_or
  bitwise_right_shift bitwise_right_shift_arithmetic bitwise_xor cbrt ceil ceiling cos cosh
  cosine_similarity degrees e exp floor format_number from_base infinity inverse_beta_cdf
  inverse_normal_cdf is_finite is_infinite is_nan ln log log10 log2 mod nan normal_cdf
  parse_data_size pi pow power radians rand random round sign sin sinh sqrt tan tanh to_base
  truncate width_bucket wilson_interval_lower wilson_interval_upper

  char2hexint chr codepoint concat concat_ws crc32 from_base32 from_base64 from_base64url from_hex
  from_utf8 hamming_distance length levenshtein_distance lower lpad ltrim luhn_check md5 murmur3
  normalize regexp_count regexp_extract regexp_extract_all regexp_like regexp_position
  regexp_replace regexp_split replace reverse rpad rtrim sha1 sha256 sha512 soundex split split_part
  split_to_map split_to_multimap starts_with strpos substr substring to_base32 to_base64
  to_base64url to_hex to_utf8 translate trim upper url_decode url_encode url_extract_fragment
  url_extract_host url_extract_parameter url_extract_path url_extract_port url_extract_protocol
  url_extract_query word_stem xxhash64

  all_match any_match array_distinct array_except array_histogram array_intersect array_join
  array_max array_min array_position array_remove array_sort array_union arrays_overlap cardinality
  combinations contains contains_sequence element_at filter flatten map map_concat map_entries
  map_filter map_from_entries map_keys map_values map_zip_with multimap_from_entries ngrams
  none_match reduce repeat sequence shuffle slice transform transform_keys transform_values
  trim_array zip zip_with

  is_json_scalar json_array_contains json_array_get json_array_length json_extract
  json_extract_scalar json_format json_parse json_size`);

/** A list of Trino's own, because a plug-in may give any other name a meaning. */
export const TRINO_FUNCTIONS: ReadonlySet<string> = new Set([
  ...TRINO_AGGREGATES,
  ...WINDOWS,
  ...SCALARS,
]);
