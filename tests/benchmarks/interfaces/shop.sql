-- Two years of a made-up shop's sales, with no keys and no definitions. `sales` is the number of
-- rows. Last month, sales by phone brought a quarter of the usual amount.

CREATE TEMP MACRO below(n, id, purpose) AS (hash(xor(hash(id::BIGINT), hash(purpose))) % n::UBIGINT)::INTEGER;
CREATE TEMP MACRO pick(choices, id, purpose) AS choices[1 + below(len(choices), id, purpose)];
SET VARIABLE customers = getvariable('sales') // 50;

CREATE TABLE stores AS
SELECT n AS store_id, 'Store ' || n AS store_name, ['North', 'South', 'East', 'West'][1 + n % 4] AS region
FROM range(1, 41) AS numbers (n);

CREATE TABLE products AS
SELECT n AS product_id, 'Product ' || n AS product_name,
  pick(['Garden', 'Kitchen', 'Lighting', 'Stationery', 'Tools', 'Toys'], n, 'category') AS category
FROM range(1, 501) AS numbers (n);

CREATE TABLE customers AS
SELECT n AS customer_id, 'Customer ' || n AS customer_name, 'c' || n || '@example.com' AS email,
  pick(['Consumer', 'Corporate', 'Education'], n, 'segment') AS segment
FROM range(1, getvariable('customers') + 1) AS numbers (n);

CREATE TABLE sales AS
SELECT
  n + 1 AS sale_id,
  getvariable('today') - 730 + (n * 730 // getvariable('sales'))::INTEGER AS sold_on,
  1 + below(getvariable('customers'), n, 'customer') AS customer_id,
  1 + below(500, n, 'product') AS product_id,
  1 + below(40, n, 'store') AS store_id,
  pick(['web', 'shop', 'phone'], n, 'channel') AS channel,
  'R' || md5(n::TEXT)[:10] AS receipt,
  1 + below(5, n, 'quantity') AS quantity,
  ((20 + below(6000, n, 'amount') / 100) * if(
    channel = 'phone' AND date_trunc('month', sold_on) = date_trunc('month', getvariable('today') - INTERVAL 1 MONTH),
    0.25, 1))::DECIMAL(10, 2) AS amount
FROM range(getvariable('sales')) AS numbers (n);
