# What people ask for that this data does not hold. Askbook gives the redirect, never a proxy.
unavailable:
  - name: installs
    synonyms: [install, installations, app downloads, app installs, uninstalls, first opens]
    redirect: Installs are not in the connection telemetry. They are in Firebase Analytics, as the first_open event.
  - name: revenue
    synonyms: [sales, income, earnings, purchases, in-app purchases, ARPU, MRR]
    redirect: Revenue is not in the connection telemetry. It is in Firebase Analytics, under in-app purchases.
  - name: crashes
    synonyms: [crash, crashed, crash rate, crash-free users, ANRs]
    redirect: Crashes are not in the connection telemetry. They are in Firebase Crashlytics.
