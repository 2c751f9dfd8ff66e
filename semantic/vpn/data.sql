-- Made-up telemetry of a VPN app: one row per attempt to connect, from the first day of the month
-- four months ago up to the end of yesterday.
--
-- Every value is a hash of its row's id, and ids come from the date, so a past day's rows stay the
-- same as today moves on, but for these planted regressions in 1.13.5, which are always recent:
--   for 14 days, most WireGuard handshakes from Pakistan have timed out;
--   for 10 days, connecting on Android 15 has taken three times as long;
--   for 7 days, the Frankfurt servers have refused many logins;
--   for 5 days, iOS has often left out the network type.

SET VARIABLE first_day = (date_trunc('month', getvariable('today')) - INTERVAL 4 MONTH)::DATE;

-- A number in [0, 1) that is fixed for each id and purpose.
CREATE TEMP MACRO chance(id, purpose) AS (hash(xor(hash(id::BIGINT), hash(purpose))) >> 11) / 2 ** 53;
-- A whole number from 0 to n - 1.
CREATE TEMP MACRO below(n, id, purpose) AS floor(n * chance(id, purpose))::INTEGER;
CREATE TEMP MACRO pick(choices, id, purpose) AS choices[1 + below(len(choices), id, purpose)];
-- Values around a median with a long upper tail (log-logistic). A wider spread lengthens the tail.
CREATE TEMP MACRO around(median, spread, id, purpose) AS median * (1 / (0.001 + 0.998 * chance(id, purpose)) - 1) ** spread;
CREATE TEMP MACRO day_number(day) AS day - DATE '1970-01-01';

CREATE TEMP TABLE devices AS
SELECT
  device,
  'u_' || md5('user ' || device)[:16] AS user_token,
  pick(['free', 'free', 'free', 'premium', 'premium', 'trial'], device, 'plan') AS plan,
  pick(['1.13.5', '1.13.5', '1.13.5', '1.13.5', '1.13.5', '1.13.5', '1.13.5', '1.13.4', '1.12.9', '1.10', '1.14.0-beta'], device, 'version') AS app_version,
  pick(['Android', 'Android', 'Android', 'Android', 'iOS', 'iOS', 'iOS', 'Windows', 'Windows', 'macOS'], device, 'platform') AS platform,
  CASE platform
    WHEN 'Android' THEN pick(['12', '13', '14', '14', '15', '15'], device, 'os')
    WHEN 'iOS' THEN pick(['16.7', '17.6', '18.1'], device, 'os')
    WHEN 'Windows' THEN pick(['10', '11'], device, 'os')
    ELSE pick(['14.6', '15.1'], device, 'os')
  END AS os_version,
  if(platform IN ('Android', 'iOS'), pick(['phone', 'phone', 'phone', 'phone', 'tablet'], device, 'form'), 'desktop') AS device_type,
  pick(['PK', 'PK', 'PK', 'IN', 'IN', 'IN', 'US', 'US', 'AE', 'AE', 'TR', 'TR', 'ID', 'BR', 'DE', 'GB', 'EG', 'NG', 'SA', 'NA'], device, 'country') AS country,
  CASE
    WHEN chance(device, 'language') < 0.4 THEN 'en'
    WHEN country IN ('AE', 'EG', 'SA') THEN 'ar'
    ELSE coalesce(MAP {'PK': 'ur', 'IN': 'hi', 'TR': 'tr', 'ID': 'id', 'BR': 'pt', 'DE': 'de'}[country], 'en')
  END AS app_language,
  64512 + 3 * below(300, hash(country) % 1000, 'networks') + below(3, device, 'network') AS isp_asn,
  chance(device, 'kill switch') < 0.3 AS kill_switch_enabled
FROM range(6000) AS ids (device);

CREATE TEMP TABLE sites AS
FROM (VALUES
  (0, 'Frankfurt', 'DE', 48),
  (1, 'Amsterdam', 'NL', 52),
  (2, 'London', 'GB', 55),
  (3, 'New York', 'US', 95),
  (4, 'Los Angeles', 'US', 130),
  (5, 'Singapore', 'SG', 70),
  (6, 'Tokyo', 'JP', 105)
) AS sites (site, server_city, server_country, usual_latency_ms);

CREATE TEMP TABLE attempts AS
WITH days AS (
  SELECT
    moment::DATE AS day,
    700 * if(isodow(day) >= 6, 1.15, 1) * (0.95 + 0.1 * chance(day_number(day), 'traffic')) AS traffic
  FROM range(getvariable('first_day'), getvariable('today'), INTERVAL 1 DAY) AS moments (moment)
),
tries AS (
  SELECT
    day,
    getvariable('today') - day AS days_ago,
    day_number(day)::BIGINT * 10000 + n AS id,
    floor(6000 * chance(id, 'device') ** 1.4)::INTEGER AS device,
    pick([0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6], id, 'site') AS site,
    pick(['WireGuard', 'WireGuard', 'WireGuard', 'WireGuard', 'OpenVPN UDP', 'OpenVPN TCP', 'IKEv2'], id, 'protocol') AS protocol
  FROM (SELECT day, unnest(range(traffic::INTEGER)) AS n FROM days)
)
SELECT
  *,
  app_version = '1.13.5' AS current_release,
  if(device_type = 'desktop', pick(['wifi', 'wifi', 'ethernet'], id, 'link'), pick(['wifi', 'cellular'], id, 'link')) AS link,
  CASE
    WHEN chance(id, 'cancel') < 0.045 THEN 'USER_CANCELLED'
    WHEN current_release AND days_ago <= 14 AND country = 'PK' AND protocol = 'WireGuard' AND chance(id, 'blocked') < 0.7 THEN 'HANDSHAKE_TIMEOUT'
    WHEN current_release AND days_ago <= 7 AND server_city = 'Frankfurt' AND chance(id, 'login') < 0.3 THEN 'AUTH_FAILED'
    WHEN chance(id, 'fault') < if(current_release, 0.05, 0.11) + if(link = 'cellular', 0.025, 0)
      THEN pick(['HANDSHAKE_TIMEOUT', 'HANDSHAKE_TIMEOUT', 'HANDSHAKE_TIMEOUT', 'DNS_FAILURE', 'DNS_FAILURE', 'NO_NETWORK', 'NO_NETWORK', 'AUTH_FAILED', 'SERVER_FULL', 'TLS_ERROR'], id, 'error')
  END AS error_code,
  error_code IS NULL AS connected
FROM tries JOIN devices USING (device) JOIN sites USING (site);

CREATE TABLE connections (
  connection_id BIGINT PRIMARY KEY,
  started_at TIMESTAMP NOT NULL,
  received_at TIMESTAMP NOT NULL,
  user_token VARCHAR NOT NULL,
  plan VARCHAR NOT NULL,
  app_version VARCHAR NOT NULL,
  app_language VARCHAR NOT NULL,
  platform VARCHAR NOT NULL,
  os_version VARCHAR NOT NULL,
  device_type VARCHAR NOT NULL,
  country VARCHAR NOT NULL,
  isp_asn INTEGER NOT NULL,
  network_type VARCHAR,
  signal_strength_dbm INTEGER,
  protocol VARCHAR NOT NULL,
  server_address VARCHAR NOT NULL,
  server_city VARCHAR NOT NULL,
  server_country VARCHAR NOT NULL,
  server_load_pct INTEGER NOT NULL,
  started_by VARCHAR NOT NULL,
  kill_switch_enabled BOOLEAN NOT NULL,
  outcome VARCHAR NOT NULL,
  error_code VARCHAR,
  failure_stage VARCHAR,
  retry_count INTEGER NOT NULL,
  connect_time_ms INTEGER NOT NULL,
  latency_ms INTEGER,
  packet_loss_ratio DOUBLE,
  download_mbps DOUBLE,
  duration_seconds INTEGER NOT NULL,
  bytes_down BIGINT NOT NULL,
  bytes_up BIGINT NOT NULL,
  disconnect_reason VARCHAR
);
INSERT INTO connections BY NAME
SELECT
  id AS connection_id,
  -- Busier as the day goes on.
  day + to_seconds(floor(86400 * chance(id, 'time') ** 0.75)) AS started_at,
  started_at + to_seconds(floor(if(error_code = 'NO_NETWORK', 3600, 20) * chance(id, 'delay')) + 1) AS received_at,
  user_token, plan, app_version, app_language, platform, os_version, device_type, country, isp_asn,
  if(current_release AND days_ago <= 5 AND platform = 'iOS' AND chance(id, 'unreported') < 0.6, NULL, link) AS network_type,
  if(link = 'ethernet', NULL, -45 - below(50, id, 'signal')) AS signal_strength_dbm,
  protocol,
  '203.0.113.' || (10 * (site + 1) + below(4, id, 'server')) AS server_address,
  server_city, server_country,
  if(error_code = 'SERVER_FULL', 100, 15 + below(75, id, 'load')) AS server_load_pct,
  pick(['user', 'user', 'user', 'auto_connect', 'reconnect'], id, 'trigger') AS started_by,
  kill_switch_enabled,
  if(connected, 'success', 'failure') AS outcome,
  error_code,
  CASE
    WHEN error_code IN ('NO_NETWORK', 'DNS_FAILURE') THEN 'lookup'
    WHEN error_code IN ('AUTH_FAILED', 'SERVER_FULL') THEN 'login'
    WHEN NOT connected THEN 'handshake'
  END AS failure_stage,
  if(connected OR error_code = 'USER_CANCELLED', (chance(id, 'retries') < 0.08)::INTEGER, below(4, id, 'retries')) AS retry_count,
  if(error_code = 'HANDSHAKE_TIMEOUT', 30000,
    around(if(protocol = 'WireGuard', 650, 1700), 0.25, id, 'connect')
      * if(current_release AND days_ago <= 10 AND platform = 'Android' AND os_version = '15', 3, 1)) AS connect_time_ms,
  if(connected, around(usual_latency_ms + if(link = 'cellular', 30, 0), 0.2, id, 'latency'), NULL) AS latency_ms,
  if(connected, round(around(if(link = 'cellular', 0.012, 0.004), 0.45, id, 'loss'), 4), NULL) AS packet_loss_ratio,
  if(connected, round(around(if(plan = 'free', 14, 55), 0.3, id, 'speed'), 1), NULL) AS download_mbps,
  if(connected, around(1200, 0.55, id, 'duration'), 0)::INTEGER AS duration_seconds,
  (duration_seconds * around(60000, 0.4, id, 'down'))::BIGINT AS bytes_down,
  (bytes_down * (0.04 + 0.16 * chance(id, 'up')))::BIGINT AS bytes_up,
  if(connected, pick(['user', 'user', 'user', 'user', 'user', 'user', 'idle', 'idle', 'network_change', 'dropped'], id, 'end'), NULL) AS disconnect_reason
FROM attempts
ORDER BY id;

COMMENT ON TABLE connections IS 'One row per attempt to connect, successful or not. Installs, revenue and crashes are not here: they are in Firebase.';
COMMENT ON COLUMN connections.connection_id IS 'Identifies the attempt.';
COMMENT ON COLUMN connections.started_at IS 'When the attempt began, in UTC. Use this for any question about time.';
COMMENT ON COLUMN connections.received_at IS 'When the record arrived, in UTC. It can be an hour late, and on the next day.';
COMMENT ON COLUMN connections.user_token IS 'Personal data. Stands for one user: count distinct tokens, not rows, to count users.';
COMMENT ON COLUMN connections.plan IS 'free, trial or premium. It says nothing of revenue.';
COMMENT ON COLUMN connections.app_version IS 'Text, not a number: 1.10 is not 1.1. Releases fail at different rates, so do not mix them.';
COMMENT ON COLUMN connections.app_language IS 'ISO 639-1 code of the app''s language. Not the user''s country.';
COMMENT ON COLUMN connections.platform IS 'Android, iOS, Windows or macOS.';
COMMENT ON COLUMN connections.os_version IS 'Text, and meaningful only together with platform.';
COMMENT ON COLUMN connections.device_type IS 'phone, tablet or desktop.';
COMMENT ON COLUMN connections.country IS 'Where the user is, as an ISO 3166-1 alpha-2 code: PK, not Pakistan. NA is Namibia, not a missing value.';
COMMENT ON COLUMN connections.isp_asn IS 'Number of the user''s internet provider. A label: never sum or average it.';
COMMENT ON COLUMN connections.network_type IS 'wifi, cellular or ethernet. Null when the app did not report it.';
COMMENT ON COLUMN connections.signal_strength_dbm IS 'Negative, and stronger nearer to zero. Null on ethernet.';
COMMENT ON COLUMN connections.protocol IS 'WireGuard, OpenVPN UDP, OpenVPN TCP or IKEv2. OpenVPN is two values.';
COMMENT ON COLUMN connections.server_address IS 'Personal data: with a time, it can tie traffic to a user. The server''s IP address.';
COMMENT ON COLUMN connections.server_city IS 'Where the server is, not the user.';
COMMENT ON COLUMN connections.server_country IS 'Where the server is, not the user, as an ISO 3166-1 alpha-2 code.';
COMMENT ON COLUMN connections.server_load_pct IS 'The server''s load, from 0 to 100.';
COMMENT ON COLUMN connections.started_by IS 'user, auto_connect or reconnect.';
COMMENT ON COLUMN connections.kill_switch_enabled IS 'Whether the setting was on, not whether it fired.';
COMMENT ON COLUMN connections.outcome IS 'success or failure. An attempt that the user cancelled is logged as a failure: see error_code.';
COMMENT ON COLUMN connections.error_code IS 'Null on success. USER_CANCELLED is the user''s choice, not a fault. The faults are HANDSHAKE_TIMEOUT, DNS_FAILURE, NO_NETWORK, AUTH_FAILED, SERVER_FULL and TLS_ERROR.';
COMMENT ON COLUMN connections.failure_stage IS 'lookup, handshake or login. Null on success. Cancellations count under handshake.';
COMMENT ON COLUMN connections.retry_count IS 'Retries within this attempt. They have no rows of their own.';
COMMENT ON COLUMN connections.connect_time_ms IS 'Milliseconds until success or failure. Timeouts are 30000, so average successes only.';
COMMENT ON COLUMN connections.latency_ms IS 'Round trip through the tunnel in milliseconds. Null on failure. Skewed: prefer the median.';
COMMENT ON COLUMN connections.packet_loss_ratio IS 'A fraction from 0 to 1, not a percentage. Null on failure.';
COMMENT ON COLUMN connections.download_mbps IS 'Megabits, not megabytes, a second. Null on failure.';
COMMENT ON COLUMN connections.duration_seconds IS 'How long the tunnel stayed up. 0 on failure, which drags an average down.';
COMMENT ON COLUMN connections.bytes_down IS 'Bytes received. 0 on failure.';
COMMENT ON COLUMN connections.bytes_up IS 'Bytes sent. 0 on failure.';
COMMENT ON COLUMN connections.disconnect_reason IS 'user, idle, network_change or dropped. Null on failure. A dropped connection still has the outcome success.';
