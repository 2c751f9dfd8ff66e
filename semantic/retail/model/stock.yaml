cubes:
  - name: stock
    sql_table: stock
    description: Today's stock of each product in each store.
    meta:
      synonyms: [inventory]
      # Stock is today's count, so "last month" means nothing for it.
      time_dimension: none
      traps:
        - Stock is today's count. It has no history.

    joins:
      - name: stores
        relationship: many_to_one
        sql: '{CUBE}.store_id = {stores}.store_id'
      - name: products
        relationship: many_to_one
        sql: '{CUBE}.product_id = {products}.product_id'

    measures:
      - name: units_in_stock
        type: sum
        sql: units_on_hand
        description: The units in the stores today.
        meta:
          synonyms: [stock level, stock on hand, inventory level]
      - name: stock_value
        type: sum
        sql: units_on_hand * {products.unit_cost}
        description: Today's stock, at cost.
        meta:
          currency: USD
          synonyms: [inventory value, inventory worth, stock worth]
      - name: stockouts
        type: count
        filters:
          - sql: '{out_of_stock}'
        description: Pairs of a store and a product with no unit left.
        meta:
          synonyms: [stock-outs]
      - name: stockout_rate
        type: number
        sql: '{stockouts} / count(*)'
        format: percent
        description: The share of pairs of a store and a product with no unit left.
        meta:
          synonyms: [out-of-stock rate]

    dimensions:
      - name: store_id
        sql: store_id
        type: number
        primary_key: true
        public: false
      - name: product_id
        sql: product_id
        type: number
        primary_key: true
        public: false
      - name: units_on_hand
        sql: units_on_hand
        type: number
        description: The units of the product in the store today.
      - name: reorder_point
        sql: reorder_point
        type: number
        description: The level at or below which the store orders more.
        meta:
          synonyms: [reorder level]
      - name: out_of_stock_since
        sql: out_of_stock_since
        type: time
        description: The day on which the product ran out. Null while it is in stock.

    segments:
      - name: out_of_stock
        sql: units_on_hand = 0
        description: No unit is left.
        meta:
          synonyms: [sold out]
      - name: low_stock
        sql: units_on_hand <= reorder_point
        description: At or below the reorder point, or already out.
        meta:
          synonyms: [low on stock, running low, running low on, at risk]
