cubes:
  - name: customers
    sql_table: customers
    description: One row per customer, including those who have not ordered.
    meta:
      synonyms: [clients]

    measures:
      - name: customer_count
        title: Customers
        type: count
        description: Everyone with an account. For a period, those who signed up in it.
        meta:
          synonyms: [registered customers, signups, sign-ups, registrations]
          traps:
            - This counts accounts, whether or not they ordered. Active customers are those who did.

    dimensions:
      - name: customer_id
        title: Customer ID
        sql: customer_id
        type: number
        primary_key: true
        description: Identifies the customer.
      - name: customer_name
        title: Customer
        sql: customer_name
        type: string
        description: The customer's full name.
        meta:
          sensitivity: personal
      - name: email
        sql: email
        type: string
        description: The customer's e-mail address.
        meta:
          sensitivity: personal
          synonyms: [e-mail, email address]
      - name: segment
        sql: segment
        type: string
        description: Consumer, Business or Student.
        meta:
          synonyms: [customer segment, customer type]
          aliases:
            Business: [B2B, corporate]
            Consumer: [B2C]
      - name: signup_date
        sql: signup_date
        type: time
        description: The day on which the account was opened.
        meta:
          synonyms: [registration date, join date]
