cubes:
  - name: connections
    sql_table: connections
    description: One row per attempt to connect to the VPN, successful or not.
    meta:
      synonyms: [connection attempts, attempts, VPN connections]
      time_dimension: started_at
      traps:
        - An attempt that the user cancelled is logged as a failure, with the error code USER_CANCELLED. Leave it out of failure counts and of success and failure rates.
      funnels:
        - name: connection
          steps:
            - name: attempted
            - name: server found
              segment: passed_lookup
            - name: handshake done
              segment: passed_handshake
            - name: connected
              segment: successful

    measures:
      # Volume
      - name: connection_attempts
        type: count
        description: Every attempt to connect, cancelled ones too.
        meta:
          synonyms: [attempts, connection count]
      - name: successful_connections
        type: count
        filters:
          - sql: '{successful}'
        description: Attempts that brought the tunnel up.
        meta:
          synonyms: [successes, successful attempts, sessions]
      - name: failed_connections
        type: count
        filters:
          - sql: '{failed}'
        description: Attempts that failed by a fault. Those that the user cancelled are left out.
        meta:
          synonyms: [failures, connection failures, failed attempts, errors]
      - name: cancelled_connections
        type: count
        filters:
          - sql: '{cancelled}'
        description: Attempts that the user gave up before they ended.
        meta:
          synonyms: [cancellations, user cancellations, cancelled attempts]
      - name: dropped_connections
        type: count
        filters:
          - sql: '{dropped}'
        description: Connections that came up and were later lost.
        meta:
          synonyms: [connection drops, dropped sessions, dropouts]
      - name: active_users
        type: count_distinct
        sql: user_token
        description: Users who made at least one attempt.
        meta:
          synonyms: [users, people, unique users, distinct users, user count, VPN users]

      # Reliability
      - name: connection_success_rate
        type: number
        sql: '{successful_connections} / ({successful_connections} + {failed_connections})'
        format: percent
        description: The share of attempts that succeeded, of those that the user did not cancel.
        meta:
          synonyms: [success rate, CSR, connect rate, reliability]
      - name: connection_failure_rate
        type: number
        sql: '{failed_connections} / ({successful_connections} + {failed_connections})'
        format: percent
        description: The share of attempts that failed by a fault, of those that the user did not cancel.
        meta:
          synonyms: [failure rate, error rate, fail rate]
      - name: cancellation_rate
        type: number
        sql: '{cancelled_connections} / {connection_attempts}'
        format: percent
        description: The share of all attempts that the user cancelled.
        meta:
          synonyms: [cancel rate, user cancellation rate, abandonment rate]
      - name: drop_rate
        type: number
        sql: '{dropped_connections} / {successful_connections}'
        format: percent
        description: The share of successful connections that were later lost.
        meta:
          synonyms: [connection drop rate, dropout rate]
      - name: timeout_rate
        type: number
        sql: count(*) FILTER (WHERE error_code = 'HANDSHAKE_TIMEOUT') / ({successful_connections} + {failed_connections})
        format: percent
        description: The share of attempts whose handshake timed out, of those that the user did not cancel.
        meta:
          synonyms: [handshake timeout rate]
      - name: retry_rate
        type: number
        sql: count(*) FILTER (WHERE retry_count > 0) / {connection_attempts}
        format: percent
        description: The share of all attempts that needed at least one retry.

      # Speed
      - name: avg_connect_time
        title: Average connect time
        type: avg
        sql: connect_time_ms
        filters:
          - sql: '{successful}'
        description: The mean time to connect, of successful attempts.
        meta:
          unit: ms
          synonyms: [average time to connect, average connection time, mean connect time]
      - name: median_connect_time
        type: number
        sql: connect_time_ms
        filters:
          - sql: '{successful}'
        description: The typical time to connect, of successful attempts.
        meta:
          percentile: 0.5
          unit: ms
          synonyms: [median time to connect, median connection time, p50 connect time]
      - name: p95_connect_time
        type: number
        sql: connect_time_ms
        filters:
          - sql: '{successful}'
        description: The time within which 95% of successful attempts connect.
        meta:
          percentile: 0.95
          unit: ms
          synonyms: [95th percentile connect time, p95 time to connect, p95 connection time]
      - name: median_latency
        type: number
        sql: latency_ms
        description: The typical round trip through the tunnel.
        meta:
          percentile: 0.5
          unit: ms
          synonyms: [typical latency, p50 latency, median ping, typical ping]
      - name: p95_latency
        type: number
        sql: latency_ms
        description: The round trip that 95% of connections stay within.
        meta:
          percentile: 0.95
          unit: ms
          synonyms: [95th percentile latency, tail latency]
      - name: avg_packet_loss
        title: Average packet loss
        type: avg
        sql: packet_loss_ratio
        format: percent
        description: The mean share of packets lost in a successful connection.
        meta:
          synonyms: [packet loss rate]
      - name: avg_download_speed
        title: Average download speed
        type: avg
        sql: download_mbps
        description: The mean download speed of successful connections.
        meta:
          unit: Mbps
          synonyms: [average speed, average throughput]

      # Use
      - name: avg_session_duration
        title: Average session duration
        type: avg
        sql: duration_seconds
        filters:
          - sql: '{successful}'
        description: How long a successful connection stays up, on average.
        meta:
          unit: seconds
          synonyms: [average session length, average connection duration, average duration]
      - name: data_transferred
        type: sum
        sql: (bytes_down + bytes_up) / 1000000000.0
        description: Data received and sent, in decimal gigabytes.
        meta:
          unit: GB
          synonyms: [traffic, data usage, data volume, bandwidth used]
      - name: attempts_per_user
        type: number
        sql: '{connection_attempts} / {active_users}'
        description: The mean number of attempts that an active user made.
        meta:
          synonyms: [connections per user, connection attempts per user]

    segments:
      - name: successful
        sql: outcome = 'success'
        description: Attempts that brought the tunnel up.
        meta:
          synonyms: [succeeded]
      - name: failed
        sql: outcome = 'failure' AND error_code IS DISTINCT FROM 'USER_CANCELLED'
        description: Attempts that failed by a fault, not by the user's choice.
        meta:
          synonyms: [unsuccessful]
      - name: cancelled
        sql: error_code = 'USER_CANCELLED'
        description: Attempts that the user gave up.
        meta:
          synonyms: [canceled, user cancelled]
      - name: dropped
        sql: disconnect_reason = 'dropped'
        description: Connections that came up and were later lost.
      - name: passed_lookup
        sql: failure_stage IS DISTINCT FROM 'lookup'
        public: false
        description: Attempts that found the server.
      - name: passed_handshake
        sql: failure_stage IS NULL OR failure_stage = 'login'
        public: false
        description: Attempts that finished the handshake. Those that the user cancelled did not.

    dimensions:
      # The attempt
      - name: connection_id
        title: Connection ID
        sql: connection_id
        type: number
        primary_key: true
        description: Identifies the attempt.
      - name: started_at
        sql: started_at
        type: time
        description: When the attempt began, in UTC.
        meta:
          synonyms: [start time, date]
      - name: received_at
        sql: received_at
        type: time
        description: When the record reached the collector, in UTC.
        meta:
          synonyms: [arrival time]
          traps:
            - A record can arrive an hour late, and on the next day. Use started_at for questions about time.
      - name: started_by
        sql: started_by
        type: string
        description: 'What began the attempt: user, auto_connect or reconnect.'
        meta:
          synonyms: [trigger]
          aliases:
            user: [manual, manually]
            auto_connect: [auto-connect, automatic, automatically]
            reconnect: [reconnection]

      # The user and the app
      - name: user_token
        sql: user_token
        type: string
        description: Stands for one user.
        meta:
          sensitivity: personal
          synonyms: [user id]
          traps:
            - A user has many rows. Count distinct tokens to count users.
      - name: plan
        sql: plan
        type: string
        description: 'The subscription: free, trial or premium.'
        meta:
          synonyms: [subscription, subscription plan, subscription tier, plan type, tier]
          aliases:
            premium: [paid, paying]
          traps:
            - The plan says nothing of revenue, which is in Firebase.
      - name: app_version
        sql: app_version
        type: string
        description: The release of the app, such as 1.13.5.
        meta:
          synonyms: [version, release]
          traps:
            - A version is text, not a number. 1.10 is not 1.1.
      - name: app_language
        sql: app_language
        type: string
        description: The app's language, as an ISO 639-1 code.
        meta:
          synonyms: [language]
          aliases:
            ar: [Arabic]
            de: [German]
            en: [English]
            hi: [Hindi]
            id: [Indonesian]
            pt: [Portuguese]
            tr: [Turkish]
            ur: [Urdu]
          traps:
            - The language is not the user's country.
      - name: kill_switch_enabled
        sql: kill_switch_enabled
        type: boolean
        description: Whether the kill switch was turned on.
        meta:
          synonyms: [kill switch]
          traps:
            - This tells that the setting was on, not that the kill switch fired.

      # The device and its network
      - name: platform
        sql: platform
        type: string
        description: 'The operating system: Android, iOS, Windows or macOS.'
        meta:
          synonyms: [OS, operating system]
          aliases:
            macOS: [Mac, OS X]
      - name: os_version
        title: OS version
        sql: os_version
        type: string
        description: The version of the operating system, as text.
        meta:
          synonyms: [operating system version]
          traps:
            - An OS version has a meaning only together with its platform.
      - name: device_type
        sql: device_type
        type: string
        description: phone, tablet or desktop.
        meta:
          synonyms: [device, form factor]
          aliases:
            phone: [smartphone, mobile phone]
            desktop: [computer]
      - name: country
        sql: country
        type: string
        description: Where the user is, as an ISO 3166-1 alpha-2 code.
        meta:
          synonyms: [user country, market]
          aliases:
            AE: [UAE, Emirates]
            GB: [UK, Britain]
            TR: [Turkey]
            US: [USA, America]
          traps:
            - Countries are ISO-2 codes, so Pakistan is 'PK'.
            - "'NA' is Namibia, not a missing value."
      - name: isp_asn
        title: ISP
        sql: isp_asn
        type: string
        description: The autonomous system number of the user's internet provider.
        meta:
          synonyms: [ASN, internet provider, provider, carrier]
          traps:
            - The number is a label. Never sum or average it.
      - name: network_type
        sql: network_type
        type: string
        description: wifi, cellular or ethernet.
        meta:
          synonyms: [network]
          aliases:
            wifi: [Wi-Fi, WLAN]
            cellular: [mobile data, mobile network, cell]
            ethernet: [wired]
          traps:
            - The network type is null when the app did not report it.
      - name: signal_strength_dbm
        title: Signal strength
        sql: signal_strength_dbm
        type: number
        description: The strength of the radio signal. Null on ethernet.
        meta:
          unit: dBm
          synonyms: [signal, RSSI]
          traps:
            - Signal strength is negative, and stronger nearer to zero.

      # The server
      - name: protocol
        sql: protocol
        type: string
        description: WireGuard, OpenVPN UDP, OpenVPN TCP or IKEv2.
        meta:
          synonyms: [VPN protocol]
          aliases:
            WireGuard: [WG]
            OpenVPN UDP: [OpenVPN]
            OpenVPN TCP: [OpenVPN]
            IKEv2: [IPsec]
          traps:
            - OpenVPN is two values, 'OpenVPN UDP' and 'OpenVPN TCP'.
      - name: server_address
        sql: server_address
        type: string
        description: The server's IP address. With a time, it can tie traffic to a user.
        meta:
          sensitivity: personal
          synonyms: [server, server IP, IP address]
      - name: server_city
        sql: server_city
        type: string
        description: The city in which the server stands.
        meta:
          synonyms: [server location, data center, data centre]
          traps:
            - This is where the server is. The user's city is not recorded.
      - name: server_country
        sql: server_country
        type: string
        description: Where the server is, as an ISO 3166-1 alpha-2 code.
        meta:
          synonyms: [exit country]
          traps:
            - This is where the server is. For where the user is, use country.
      - name: server_load_pct
        title: Server load
        sql: server_load_pct
        type: number
        description: The server's load during the attempt, from 0 to 100.
        meta:
          unit: '%'
          synonyms: [load]

      # How it went
      - name: outcome
        sql: outcome
        type: string
        description: success or failure, as the app logged it.
        meta:
          synonyms: [result, status]
          traps:
            - The outcome 'failure' includes attempts that the user cancelled. For faults, also require error_code <> 'USER_CANCELLED'.
      - name: error_code
        sql: error_code
        type: string
        description: Why the attempt failed. Null on success.
        meta:
          synonyms: [error type, failure reason]
          aliases:
            HANDSHAKE_TIMEOUT: [timeout, timed out]
            DNS_FAILURE: [DNS, DNS error]
            NO_NETWORK: [offline]
            AUTH_FAILED: [authentication failure, auth failure, auth error]
            SERVER_FULL: [overloaded]
            TLS_ERROR: [TLS, SSL error]
          traps:
            - USER_CANCELLED is the user's choice, not a fault.
      - name: failure_stage
        sql: failure_stage
        type: string
        description: 'How far a failed attempt came: lookup, handshake or login. Null on success.'
        meta:
          synonyms: [stage]
          traps:
            - Cancellations are logged under the stage 'handshake'.
      - name: retry_count
        sql: retry_count
        type: number
        description: Retries within the attempt.
        meta:
          synonyms: [retries]
          traps:
            - Retries have no rows of their own.
      - name: connect_time_ms
        title: Connect time
        sql: connect_time_ms
        type: number
        description: The time until the attempt succeeded or failed.
        meta:
          unit: ms
          synonyms: [time to connect, connection time]
          traps:
            - A timeout is logged as 30000 ms. Average the connect time of successful attempts only.
      - name: latency_ms
        title: Latency
        sql: latency_ms
        type: number
        description: The round trip through the tunnel. Null on failure.
        meta:
          unit: ms
          synonyms: [ping, round trip time, RTT]
          traps:
            - Latency is skewed. Prefer the median to the mean.
      - name: packet_loss_ratio
        title: Packet loss
        sql: packet_loss_ratio
        type: number
        format: percent
        description: The share of packets lost. Null on failure.
        meta:
          traps:
            - Packet loss is a fraction from 0 to 1, so 2% is 0.02.
      - name: download_mbps
        title: Download speed
        sql: download_mbps
        type: number
        description: The measured download speed. Null on failure.
        meta:
          unit: Mbps
          synonyms: [speed, throughput]
          traps:
            - The speed is in megabits, not megabytes, a second.
      - name: duration_seconds
        title: Session duration
        sql: duration_seconds
        type: number
        description: How long the tunnel stayed up.
        meta:
          unit: seconds
          synonyms: [duration, session length]
          traps:
            - The duration is 0 on failure. Average it over successful connections only.
      - name: bytes_down
        title: Bytes received
        sql: bytes_down
        type: number
        description: Data received through the tunnel. 0 on failure.
        meta:
          unit: bytes
          synonyms: [bytes downloaded]
      - name: bytes_up
        title: Bytes sent
        sql: bytes_up
        type: number
        description: Data sent through the tunnel. 0 on failure.
        meta:
          unit: bytes
          synonyms: [bytes uploaded]
      - name: disconnect_reason
        sql: disconnect_reason
        type: string
        description: 'Why the tunnel went down: user, idle, network_change or dropped. Null on failure.'
        meta:
          synonyms: [disconnection reason]
          traps:
            - A dropped connection still has the outcome 'success'.
