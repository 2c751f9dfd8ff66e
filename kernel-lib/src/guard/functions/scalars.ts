import { wordSet } from '../../protocol/index.js';

export const DATES = wordSet(`
  age ago century clock_timestamp current_localtime current_localtimestamp date date_add date_bin
  date_diff date_part date_sub date_subtract date_trunc datediff datepart datesub datetrunc day
  dayname dayofmonth dayofweek dayofyear days_in_month decade epoch epoch_ms epoch_ns epoch_us era
  extract get_current_time get_current_timestamp hour interval isodow isoyear julian justify_days
  justify_hours justify_interval last_day make_date make_interval make_time make_timestamp
  make_timestamp_ms make_timestamp_ns make_timestamptz microsecond millennium millisecond minute
  month monthname nanosecond normalized_interval now overlaps quarter second statement_timestamp
  strftime strptime time time_bucket timeofday timestamp timestamptz timetz timezone timezone_hour
  timezone_minute to_centuries to_char to_date to_days to_decades to_hours to_microseconds
  to_millennia to_milliseconds to_minutes to_months to_quarters to_seconds to_timestamp to_weeks
  to_years today transaction_timestamp try_strptime week weekday weekofyear year yearweek
  daterange tsrange tstzrange int4range int8range numrange datemultirange tsmultirange
  tstzmultirange int4multirange int8multirange nummultirange multirange isempty lower_inc lower_inf
  upper_inc upper_inf range_merge`);

export const MATHS = wordSet(`
  abs acos acosd acosh add asin asind asinh atan atan2 atan2d atand atanh binom bit_count
  bit_position cbrt ceil ceiling cos cosd cosh cot cotd decimal_division degrees div divide
  equi_width_bins erf erfc even exp factorial fdiv floor fmod gamma gcd get_bit get_byte
  greatest_common_divisor is_histogram_other_bin isfinite isinf isnan lcm least_common_multiple
  lgamma ln log log10 log2 min_scale mod multiply nextafter pi pow power radians random
  random_normal round round_even roundbankers scale set_bit set_byte sign signbit sin sind sinh sqrt
  subtract tan tand tanh to_number trim_scale trunc width_bucket xor`);

export const TEXT = wordSet(`
  ascii bar base64 bin bit_length bitstring btrim casefold char_length character_length chr concat
  concat_ws contains convert_from convert_to crc32 damerau_levenshtein decode editdist3 encode
  ends_with format format_bytes formatreadabledecimalsize formatreadablesize from_base64 from_binary
  from_hex hamming hash hashtext hex icu_sort_key ilike_escape initcap instr is_normalized jaccard
  jaro_similarity jaro_winkler_similarity lcase left left_grapheme len length length_grapheme
  levenshtein like_escape lower lpad ltrim md5 md5_number md5_number_lower md5_number_upper
  mismatches nfc_normalize normalize not_ilike_escape not_like_escape octet_length ord overlay
  parse_dirname parse_dirpath parse_filename parse_formatted_bytes parse_path path_join
  pg_size_pretty position prefix printf quote_ident quote_literal quote_nullable regexp_count
  regexp_escape regexp_extract regexp_extract_all regexp_full_match regexp_instr regexp_like
  regexp_match regexp_matches regexp_replace regexp_split_to_array regexp_split_to_table
  regexp_substr repeat replace reverse right right_grapheme rpad rtrim sha1 sha224 sha256 sha384
  sha512 similar_to_escape split split_part starts_with str_split str_split_regex string_split
  string_split_regex string_to_array string_to_table strip_accents strlen strpos substr substring
  substring_grapheme suffix to_ascii to_base to_base64 to_bin to_binary to_hex to_oct translate trim
  ucase unbin unhex unicode unistr upper url_decode url_encode
  numnode phraseto_tsquery plainto_tsquery setweight strip to_tsquery to_tsvector ts_headline
  ts_rank ts_rank_cd tsvector_to_array websearch_to_tsquery
  difference similarity soundex unaccent word_similarity`);

export const GENERAL = wordSet(`
  alias can_cast_implicitly cast_to_type coalesce constant_or_null current_database enum_code
  enum_first enum_last enum_range enum_range_boundary error gen_random_uuid greatest grouping
  grouping_id if ifnull least nullif num_nonnulls num_nulls pg_typeof switch typeof uuid
  uuid_extract_timestamp uuid_extract_version uuidv4 uuidv7 version
  bool bpchar float4 float8 int2 int4 int8 money name numeric text varchar
  abbrev broadcast family host hostmask inet_merge inet_same_family masklen netmask network
  set_masklen
  area box center circle diameter height line lseg npoints path point polygon radius width
  st_asbinary st_asgeojson st_astext st_aswkb st_aswkt st_geomfromgeojson st_geomfromwkb`);
