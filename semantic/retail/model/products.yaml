cubes:
  - name: products
    sql_table: products
    description: One row per product.
    meta:
      synonyms: [articles]

    measures:
      - name: product_count
        title: Products
        type: count
        description: The products in the range.

    dimensions:
      - name: product_id
        title: Product ID
        sql: product_id
        type: number
        primary_key: true
        description: Identifies the product.
      - name: sku
        title: SKU
        sql: sku
        type: string
        description: The stock-keeping code, such as ELE-001.
        meta:
          synonyms: [product code]
      - name: product_name
        title: Product
        sql: product_name
        type: string
        description: The product's name, which is unique.
      - name: category
        sql: category
        type: string
        description: Electronics, Home, Kitchen, Apparel, Outdoor or Toys.
        meta:
          synonyms: [product category, department]
          aliases:
            Apparel: [clothing, clothes]
            Kitchen: [kitchenware]
            Home: [homeware]
      - name: list_price
        sql: list_price
        type: number
        description: The price of one unit, before any discount.
        meta:
          currency: USD
          synonyms: [price]
      - name: unit_cost
        sql: unit_cost
        type: number
        description: What one unit costs the chain.
        meta:
          currency: USD
