import { wordSet } from '../../protocol/index.js';

export const AGGREGATES = wordSet(`
  any_value approx_count_distinct approx_quantile approx_top_k arbitrary arg_max arg_max_null
  arg_max_nulls_last arg_min arg_min_null arg_min_nulls_last argmax argmin array_agg avg bit_and
  bit_or bit_xor bitstring_agg bool_and bool_or corr count count_if count_star countif covar_pop
  covar_samp decimal_average entropy every favg first fsum geomean geometric_mean group_concat
  histogram histogram_exact json_agg json_agg_strict json_group_array json_group_object
  json_group_structure json_object_agg jsonb_agg jsonb_agg_strict jsonb_object_agg kahan_sum kurtosis
  kurtosis_pop last list listagg lttb mad max max_by mean median min min_by mode percentile_cont
  percentile_disc product quantile quantile_cont quantile_disc range_agg range_intersect_agg
  regr_avgx regr_avgy regr_count regr_intercept regr_r2 regr_slope regr_sxx regr_sxy regr_syy
  reservoir_quantile sem skewness stddev stddev_pop stddev_samp string_agg sum sumkahan var_pop
  var_samp variance variant_group_array variant_group_object wavg weighted_avg`);

export const WINDOWS = wordSet(`
  cume_dist dense_rank fill first_value lag last_value lead nth_value ntile percent_rank rank
  rank_dense row_number`);
