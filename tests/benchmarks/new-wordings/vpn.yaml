# Questions for semantic/vpn, written after the rules and without sight of them. They are
# model-labelled. Do not extend the rules to fit them: they measure wordings that are new.
#   askbook eval tests/benchmarks/new-wordings/vpn.yaml --project semantic/vpn
version: 1
questions:
  - id: new-vpn-01
    question: How many people used the app yesterday?
    sql: |
      SELECT count(DISTINCT user_token)
      FROM connections
      WHERE started_at >= current_date - 1 AND started_at < current_date
  - id: new-vpn-02
    question: CSR per protocol in Pakistan, past 14 days
    sql: |
      SELECT protocol, avg((outcome = 'success')::INT)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND country = 'PK' AND started_at >= current_date - 14 AND started_at < current_date
      GROUP BY 1
  - id: new-vpn-03
    question: Support is getting login complaints. How many auth failures did the Frankfurt servers have in the last 7 days?
    sql: |
      SELECT count(*)
      FROM connections
      WHERE error_code = 'AUTH_FAILED' AND server_city = 'Frankfurt' AND started_at >= current_date - 7 AND started_at < current_date
  - id: new-vpn-04
    question: p95 connect time android 15 last week
    sql: |
      SELECT quantile_cont(connect_time_ms, 0.95)
      FROM connections
      WHERE outcome = 'success' AND platform = 'Android' AND os_version = '15' AND started_at >= date_trunc('week', current_date) - INTERVAL 7 DAY AND started_at < date_trunc('week', current_date)
  - id: new-vpn-05
    question: Which three countries had the worst failure rate in February?
    sql: |
      SELECT country, avg((outcome = 'failure')::INT)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND started_at >= DATE '2026-02-01' AND started_at < DATE '2026-03-01'
      GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - id: new-vpn-06
    question: median latancy by server location this month
    sql: |
      SELECT server_city, median(latency_ms)
      FROM connections
      WHERE started_at >= date_trunc('month', current_date)
      GROUP BY 1
  - id: new-vpn-07
    question: How many GB did free users go through last month?
    sql: |
      SELECT sum((bytes_down + bytes_up) / 1000000000.0)
      FROM connections
      WHERE plan = 'free' AND started_at >= date_trunc('month', current_date) - INTERVAL 1 MONTH AND started_at < date_trunc('month', current_date)
  - id: new-vpn-08
    question: Can I get a day-by-day view of the timeout rate on WireGuard since March 1?
    sql: |
      SELECT started_at::DATE, avg((error_code IS NOT DISTINCT FROM 'HANDSHAKE_TIMEOUT')::INT)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND protocol = 'WireGuard' AND started_at >= DATE '2026-03-01'
      GROUP BY 1 ORDER BY 1
  - id: new-vpn-09
    question: avg download speed, premium vs trial, last 30 days
    sql: |
      SELECT plan, avg(download_mbps)
      FROM connections
      WHERE plan IN ('premium', 'trial') AND started_at >= current_date - 30 AND started_at < current_date
      GROUP BY 1
  - id: new-vpn-10
    question: What was our success rate outside Pakistan last week?
    sql: |
      SELECT avg((outcome = 'success')::INT)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND country <> 'PK' AND started_at >= date_trunc('week', current_date) - INTERVAL 7 DAY AND started_at < date_trunc('week', current_date)
  - id: new-vpn-11
    question: Break yesterday's failed connections down by error code
    sql: |
      SELECT error_code, count(*)
      FROM connections
      WHERE outcome = 'failure' AND error_code IS DISTINCT FROM 'USER_CANCELLED' AND started_at >= current_date - 1 AND started_at < current_date
      GROUP BY 1
  - id: new-vpn-12
    question: How long did a session last on average on Macs in January?
    sql: |
      SELECT avg(duration_seconds)
      FROM connections
      WHERE outcome = 'success' AND platform = 'macOS' AND started_at >= DATE '2026-01-01' AND started_at < DATE '2026-02-01'
  - id: new-vpn-13
    question: drop rate on mobile data month to date
    sql: |
      SELECT avg((disconnect_reason = 'dropped')::INT)
      FROM connections
      WHERE outcome = 'success' AND network_type = 'cellular' AND started_at >= date_trunc('month', current_date)
  - id: new-vpn-14
    question: Which data center carried the most traffic last month?
    sql: |
      SELECT server_city
      FROM connections
      WHERE started_at >= date_trunc('month', current_date) - INTERVAL 1 MONTH AND started_at < date_trunc('month', current_date)
      GROUP BY 1 ORDER BY sum((bytes_down + bytes_up) / 1000000000.0) DESC LIMIT 1
  - id: new-vpn-15
    question: how many conection attempts over OpenVPN came from the UAE last week
    sql: |
      SELECT count(*)
      FROM connections
      WHERE protocol IN ('OpenVPN UDP', 'OpenVPN TCP') AND country = 'AE' AND started_at >= date_trunc('week', current_date) - INTERVAL 7 DAY AND started_at < date_trunc('week', current_date)
  - id: new-vpn-16
    question: monthly active users, December 2025 through February 2026
    sql: |
      SELECT date_trunc('month', started_at), count(DISTINCT user_token)
      FROM connections
      WHERE started_at >= DATE '2025-12-01' AND started_at < DATE '2026-03-01'
      GROUP BY 1 ORDER BY 1
  - id: new-vpn-17
    question: What percentage of attempts did users cancel on each platform over the last 30 days?
    sql: |
      SELECT platform, avg((error_code IS NOT DISTINCT FROM 'USER_CANCELLED')::INT)
      FROM connections
      WHERE started_at >= current_date - 30 AND started_at < current_date
      GROUP BY 1
  - id: new-vpn-18
    question: How many iOS attempts in the last 5 days didn't report a network type?
    sql: |
      SELECT count(*)
      FROM connections
      WHERE platform = 'iOS' AND network_type IS NULL AND started_at >= current_date - 5 AND started_at < current_date
  - id: new-vpn-19
    question: top 5 ISPs by failures in the past two weeks
    sql: |
      SELECT isp_asn, count(*)
      FROM connections
      WHERE outcome = 'failure' AND error_code IS DISTINCT FROM 'USER_CANCELLED' AND started_at >= current_date - 14 AND started_at < current_date
      GROUP BY 1 ORDER BY 2 DESC LIMIT 5
  - id: new-vpn-20
    question: 'Quick one for the localization team: how many users had the app in Arabic in February?'
    sql: |
      SELECT count(DISTINCT user_token)
      FROM connections
      WHERE app_language = 'ar' AND started_at >= DATE '2026-02-01' AND started_at < DATE '2026-03-01'
  - id: new-vpn-21
    question: How many successful connections took longer than 5 seconds to connect last week?
    sql: |
      SELECT count(*)
      FROM connections
      WHERE outcome = 'success' AND connect_time_ms > 5000 AND started_at >= date_trunc('week', current_date) - INTERVAL 7 DAY AND started_at < date_trunc('week', current_date)
  - id: new-vpn-22
    question: retry rate with kill switch on vs off
    sql: |
      SELECT kill_switch_enabled, avg((retry_count > 0)::INT)
      FROM connections
      GROUP BY 1
  - id: new-vpn-23
    question: What was the average packet loss for Indian users on Wi-Fi on March 10?
    sql: |
      SELECT avg(packet_loss_ratio)
      FROM connections
      WHERE country = 'IN' AND network_type = 'wifi' AND started_at >= DATE '2026-03-10' AND started_at < DATE '2026-03-11'
  - id: new-vpn-24
    question: Which server cities were under a 90% success rate in the last 7 days?
    sql: |
      SELECT server_city
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND started_at >= current_date - 7 AND started_at < current_date
      GROUP BY 1 HAVING avg((outcome = 'success')::INT) < 0.9
  - id: new-vpn-25
    question: What share of February's attempts were started by auto-connect?
    sql: |
      SELECT avg((started_by = 'auto_connect')::INT)
      FROM connections
      WHERE started_at >= DATE '2026-02-01' AND started_at < DATE '2026-03-01'
  - id: new-vpn-26
    question: and for Brazil?
    after: ['failure rate in Turkey last month']
    sql: |
      SELECT avg((outcome = 'failure')::INT)
      FROM connections
      WHERE error_code IS DISTINCT FROM 'USER_CANCELLED' AND country = 'BR' AND started_at >= date_trunc('month', current_date) - INTERVAL 1 MONTH AND started_at < date_trunc('month', current_date)
  - id: new-vpn-27
    question: same thing but for January
    after: ['median time to connect by protocol last week']
    sql: |
      SELECT protocol, median(connect_time_ms)
      FROM connections
      WHERE outcome = 'success' AND started_at >= DATE '2026-01-01' AND started_at < DATE '2026-02-01'
      GROUP BY 1
  - id: new-vpn-28
    question: How many times did the Android app crash this week?
    status: declined
  - id: new-vpn-29
    question: What's our App Store rating at the moment?
    status: declined
  - id: new-vpn-30
    question: how much battery does WireGuard use compared to IKEv2
    status: declined
