cubes:
  - name: stores
    sql_table: stores
    description: One row per store. Online orders belong to the store that filled them.
    meta:
      synonyms: [shops, branches, outlets, locations, store locations]

    joins:
      - name: regions
        relationship: many_to_one
        sql: '{CUBE}.region_id = {regions}.region_id'

    measures:
      - name: store_count
        title: Stores
        type: count
        description: The stores of the chain.

    dimensions:
      - name: store_id
        title: Store ID
        sql: store_id
        type: number
        primary_key: true
        description: Identifies the store.
      - name: store_name
        title: Store
        sql: store_name
        type: string
        description: The store's name, which is unique.
      - name: city
        sql: city
        type: string
        description: The store's city. A city may have several stores.
        meta:
          synonyms: [store city, town]
          aliases:
            New York: [NYC, New York City]
            Los Angeles: [LA]
            San Francisco: [SF]
            Philadelphia: [Philly]

  - name: regions
    sql_table: regions
    description: The four sales regions.
    meta:
      synonyms: [territories, sales regions]
      traps:
        - A region belongs to a store, not to a customer.

    dimensions:
      - name: region_id
        title: Region ID
        sql: region_id
        type: number
        primary_key: true
        description: Identifies the region.
      - name: region_name
        title: Region
        sql: region_name
        type: string
        description: East, West, North or South.
        meta:
          aliases:
            East: [eastern]
            West: [western]
            North: [northern]
            South: [southern]
