# A VPN app's connection telemetry, with synthetic data that is made on first use.
version: 1
generate: data.sql
timeZone: UTC

# Every query sees only this release.
scope:
  - column: app_version
    equals: '1.13.5'

# Used once SEARXNG_URL names a search server.
search:
  trustedDomains: [wireguard.com, openvpn.net, strongswan.org, learn.microsoft.com]
