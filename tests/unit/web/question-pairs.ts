/** Pairs that one search answers. The pairs and their labels are model-written. */
export const PARAPHRASES = [
  ['what does VPN error 809 mean?', 'what is the meaning of VPN error 809?'],
  ['what does VPN error 809 mean?', 'VPN error 809 meaning'],
  ['what does VPN error 809 mean?', 'what is VPN error 809?'],
  ['how do I fix a WireGuard handshake timeout?', 'how to resolve WireGuard handshake timeouts'],
  [
    'how do I fix a WireGuard handshake timeout?',
    'WireGuard handshake times out, how do I fix it?',
  ],
  ['how do I fix a WireGuard handshake timeout?', 'troubleshoot WireGuard handshake timeout'],
  ['how do I set up split tunneling on Android?', 'how to configure split tunneling on Android'],
  ['what causes DNS leaks?', 'why do DNS leaks happen?'],
  ['how does IKEv2 work?', 'explain how IKEv2 works'],
  ['what is a loss leader?', 'what does loss leader mean?'],
  ['how do I reduce cart abandonment?', 'how can we lower cart abandonment?'],
  ['how do I renew a TLS certificate?', 'steps to renew a TLS certificate'],
  ['what does churn mean?', 'definition of churn'],
  ['how do I fix HTTP 503 in nginx?', 'how to solve nginx HTTP 503'],
];

/** Pairs that the words alone must keep apart, whatever an embedding says. */
export const NEAR_TWINS = [
  ['what does VPN error 809 mean?', 'what does VPN error 812 mean?'],
  ['what does VPN error 809 mean?', 'what does VPN error -809 mean?'],
  ['what does error 0x800B0109 mean?', 'what does error 0x800B0101 mean?'],
  ['what does ECONNRESET mean?', 'what does ECONNREFUSED mean?'],
  ['known bugs in OpenVPN 2.5', 'known bugs in OpenVPN 2.6'],
  ['known bugs in version 1.1', 'known bugs in version 1.10'],
  ['upgrade from 14 to 16', 'upgrade from 16 to 14'],
  ['why does the tunnel reconnect?', "why doesn't the tunnel reconnect?"],
  ['route traffic with a proxy', 'route traffic without a proxy'],
  ['how do I enable the kill switch?', 'how do I disable the kill switch?'],
  ['how do I install WireGuard?', 'how do I uninstall WireGuard?'],
  ['how do I turn on split tunneling?', 'how do I turn off split tunneling?'],
  ['fix a DNS leak on Windows', 'fix a DNS leak on android'],
  ['open a TCP port', 'open a UDP port'],
  ['convert csv to parquet', 'convert parquet to csv'],
  ['exceptions in C++', 'exceptions in C#'],
];

/** Different questions that only an embedding's threshold keeps apart. */
export const NEIGHBOURS = [
  ['fix a dns leak on windows', 'fix a dns leak on android'],
  ['how do I set up wireguard on ubuntu?', 'how do I set up wireguard on debian?'],
  [
    'how do I fix a WireGuard handshake timeout?',
    'how do I change the WireGuard handshake timeout?',
  ],
  ['how do I fix a WireGuard handshake timeout?', 'how do I fix a WireGuard routing loop?'],
  ['how do I fix a tcp timeout?', 'how do I fix a udp timeout?'],
  ['how do I renew a TLS certificate?', 'how do I revoke a TLS certificate?'],
  ['how do I renew a TLS certificate?', 'how do I create a TLS certificate?'],
  ['what does gross margin mean?', 'what does net margin mean?'],
  ['what is a loss leader?', 'what is a market leader?'],
  ['what causes DNS leaks?', 'what causes DNS timeouts?'],
  ['how do I reset my router password?', 'how do I reset my router?'],
  ['how do I reduce cart abandonment?', 'how do I measure cart abandonment?'],
  ['how do I rotate a public key?', 'how do I rotate a private key?'],
  ['what does churn mean?', 'what does revenue churn mean?'],
];
