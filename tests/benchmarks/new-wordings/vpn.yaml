# Questions for semantic/vpn, written after the rules and without sight of them. They are
# model-labelled. Do not extend the rules to fit them: they measure wordings that are new.
#   askbook eval tests/benchmarks/new-wordings/vpn.yaml --project semantic/vpn
version: 1
questions:
  - id: new-vpn-01
    question: What's the success rate looking like on iOS over the last 7 days?
    sql: |
      SELECT avg((outcome = 'success')::INT)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND platform = 'iOS' AND started_at >= current_date - 7 AND started_at < current_date
  - id: new-vpn-02
    question: failures by error code yesterday
    sql: |
      SELECT error_code, count(*)
      FROM connections
      WHERE outcome = 'failure' AND error_code <> 'USER_CANCELLED' AND started_at::DATE = current_date - 1
      GROUP BY 1
  - id: new-vpn-03
    question: Which protocol has the lowest median connect time?
    sql: |
      SELECT protocol
      FROM connections
      WHERE outcome = 'success'
      GROUP BY 1 ORDER BY median(connect_time_ms) LIMIT 1
  - id: new-vpn-04
    question: How many people used the VPN from Turkey last month?
    sql: |
      SELECT count(DISTINCT user_token)
      FROM connections
      WHERE country = 'TR' AND date_trunc('month', started_at) = date_trunc('month', current_date) - INTERVAL '1 month'
  - id: new-vpn-05
    question: p95 latency per server city last week
    sql: |
      SELECT server_city, quantile_cont(latency_ms, 0.95)
      FROM connections
      WHERE date_trunc('week', started_at) = date_trunc('week', current_date) - INTERVAL '7 days'
      GROUP BY 1
  - id: new-vpn-06
    question: daily timeout rate for WireGuard in Pakistan, last 14 days
    sql: |
      SELECT started_at::DATE, count(*) FILTER (WHERE error_code = 'HANDSHAKE_TIMEOUT') / count(*)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND protocol = 'WireGuard' AND country = 'PK' AND started_at >= current_date - 14 AND started_at < current_date
      GROUP BY 1
  - id: new-vpn-07
    question: How much traffic did paying users generate last month?
    sql: |
      SELECT sum(bytes_down + bytes_up) / 1e9
      FROM connections
      WHERE plan = 'premium' AND date_trunc('month', started_at) = date_trunc('month', current_date) - INTERVAL '1 month'
  - id: new-vpn-08
    question: drop rate on wifi versus cellular
    sql: |
      SELECT network_type, avg((disconnect_reason = 'dropped')::INT)
      FROM connections
      WHERE outcome = 'success' AND network_type IN ('wifi', 'cellular')
      GROUP BY 1
  - id: new-vpn-09
    question: Give me the 3 countries with the highest failure rate in the last 14 days
    sql: |
      SELECT country
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND started_at >= current_date - 14 AND started_at < current_date
      GROUP BY 1 ORDER BY avg((outcome = 'failure')::INT) DESC LIMIT 3
  - id: new-vpn-10
    question: avg session length on tablets
    sql: |
      SELECT avg(duration_seconds)
      FROM connections
      WHERE outcome = 'success' AND device_type = 'tablet'
  - id: new-vpn-11
    question: How many attempts did users cancel last week?
    sql: |
      SELECT count(*)
      FROM connections
      WHERE error_code = 'USER_CANCELLED' AND date_trunc('week', started_at) = date_trunc('week', current_date) - INTERVAL '7 days'
  - id: new-vpn-12
    question: Compare average download speed across subscription plans
    sql: |
      SELECT plan, avg(download_mbps)
      FROM connections
      GROUP BY 1
  - id: new-vpn-13
    question: retry rate for Android, broken down by OS version
    sql: |
      SELECT os_version, avg((retry_count > 0)::INT)
      FROM connections
      WHERE platform = 'Android'
      GROUP BY 1
  - id: new-vpn-14
    question: How many connections failed on the Frankfurt servers in the last 7 days?
    sql: |
      SELECT count(*)
      FROM connections
      WHERE outcome = 'failure' AND error_code <> 'USER_CANCELLED' AND server_city = 'Frankfurt' AND started_at >= current_date - 7 AND started_at < current_date
  - id: new-vpn-15
    question: what's the typical ping for users in Brazil
    sql: |
      SELECT median(latency_ms)
      FROM connections
      WHERE country = 'BR'
  - id: new-vpn-16
    question: Number of active users on each platform last month
    sql: |
      SELECT platform, count(DISTINCT user_token)
      FROM connections
      WHERE date_trunc('month', started_at) = date_trunc('month', current_date) - INTERVAL '1 month'
      GROUP BY 1
  - id: new-vpn-17
    question: success rate with the kill switch on
    sql: |
      SELECT avg((outcome = 'success')::INT)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND kill_switch_enabled
  - id: new-vpn-18
    question: Which network type has the highest average packet loss?
    sql: |
      SELECT network_type
      FROM connections
      GROUP BY 1 ORDER BY avg(packet_loss_ratio) DESC LIMIT 1
  - id: new-vpn-19
    question: error rate by platform, leaving out trial users
    sql: |
      SELECT platform, avg((outcome = 'failure')::INT)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND plan <> 'trial'
      GROUP BY 1
  - id: new-vpn-20
    question: how about on Mac?
    after: ['average time to connect on Windows last week']
    sql: |
      SELECT avg(connect_time_ms)
      FROM connections
      WHERE outcome = 'success' AND platform = 'macOS' AND date_trunc('week', started_at) = date_trunc('week', current_date) - INTERVAL '7 days'
  - id: new-vpn-21
    question: can you break that out by protocol
    after: ['dropped connections last month']
    sql: |
      SELECT protocol, count(*)
      FROM connections
      WHERE disconnect_reason = 'dropped' AND date_trunc('month', started_at) = date_trunc('month', current_date) - INTERVAL '1 month'
      GROUP BY 1
  - id: new-vpn-22
    question: only India please
    after: ['connection attempts by device type in the last 30 days']
    sql: |
      SELECT device_type, count(*)
      FROM connections
      WHERE country = 'IN' AND started_at >= current_date - 30 AND started_at < current_date
      GROUP BY 1
  - id: new-vpn-23
    question: How many users uninstalled the app last week?
    status: declined
  - id: new-vpn-24
    question: How much battery does a session use on Android?
    status: declined
  - id: new-vpn-25
    question: Which websites do premium users visit most?
    status: declined
