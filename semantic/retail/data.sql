-- A made-up chain of 16 shops, from 1 January two years ago up to today.
--
-- Every value is a hash of its row's id, and ids come from the date, so a past day's rows stay the
-- same as today moves on. Two things do move: `stock` is today's count, and the planted story is
-- always recent. The story: on the first day of last month, the West's stores ran out of all but
-- one Electronics product, and have sold none of them since.

SET VARIABLE first_day = make_date(year(getvariable('today')) - 2, 1, 1);
SET VARIABLE shortage_began = (date_trunc('month', getvariable('today')) - INTERVAL 1 MONTH)::DATE;

-- A number in [0, 1) that is fixed for each id and purpose.
CREATE TEMP MACRO chance(id, purpose) AS (hash(xor(hash(id::BIGINT), hash(purpose))) >> 11) / 2 ** 53;
-- A whole number from 0 to n - 1.
CREATE TEMP MACRO below(n, id, purpose) AS floor(n * chance(id, purpose))::INTEGER;
CREATE TEMP MACRO pick(choices, id, purpose) AS choices[1 + below(len(choices), id, purpose)];
CREATE TEMP MACRO day_number(day) AS day - DATE '1970-01-01';

CREATE TABLE regions (
  region_id INTEGER PRIMARY KEY,
  region_name VARCHAR NOT NULL
);
INSERT INTO regions VALUES (1, 'East'), (2, 'West'), (3, 'North'), (4, 'South');

CREATE TABLE stores (
  store_id INTEGER PRIMARY KEY,
  store_name VARCHAR NOT NULL,
  city VARCHAR NOT NULL,
  region_id INTEGER NOT NULL REFERENCES regions (region_id)
);
INSERT INTO stores VALUES
  (1, 'Harbor Point', 'Boston', 1),
  (2, 'Midtown', 'New York', 1),
  (3, 'Liberty Square', 'Philadelphia', 1),
  (4, 'Canal Street', 'New York', 1),
  (5, 'Bayside', 'San Francisco', 2),
  (6, 'Sunset Plaza', 'Los Angeles', 2),
  (7, 'Pine Street', 'Seattle', 2),
  (8, 'Rose Quarter', 'Portland', 2),
  (9, 'Lakeshore', 'Chicago', 3),
  (10, 'Mill District', 'Minneapolis', 3),
  (11, 'Riverfront', 'Detroit', 3),
  (12, 'Brewery Row', 'Milwaukee', 3),
  (13, 'Peachtree', 'Atlanta', 4),
  (14, 'Bayou Park', 'Houston', 4),
  (15, 'Ocean Drive', 'Miami', 4),
  (16, 'Music Row', 'Nashville', 4);

CREATE TABLE products (
  product_id INTEGER PRIMARY KEY,
  sku VARCHAR NOT NULL,
  product_name VARCHAR NOT NULL,
  category VARCHAR NOT NULL,
  list_price DECIMAL(10, 2) NOT NULL,
  unit_cost DECIMAL(10, 2) NOT NULL
);
INSERT INTO products
WITH ranges (shelf, category, names, prices) AS (VALUES
  (0, 'Electronics',
    ['Wireless Headphones', 'Smart Watch', 'Tablet', 'Bluetooth Speaker', 'Action Camera', 'E-Reader', 'Wi-Fi Router', 'Power Bank'],
    [149, 199, 249, 89, 219, 129, 109, 39]),
  (1, 'Home',
    ['Desk Lamp', 'Wool Blanket', 'Bath Towel Set', 'Wall Clock', 'Floor Rug', 'Scented Candle', 'Storage Basket', 'Air Purifier'],
    [39, 69, 45, 29, 119, 15, 22, 139]),
  (2, 'Kitchen',
    ['Coffee Maker', 'Chef Knife', 'Cast Iron Pan', 'Blender', 'Kettle', 'Cutting Board', 'Toaster', 'Mixing Bowls'],
    [89, 59, 42, 79, 35, 19, 45, 25]),
  (3, 'Apparel',
    ['Rain Jacket', 'Running Shoes', 'Denim Jeans', 'Cotton T-Shirt', 'Fleece Hoodie', 'Leather Belt', 'Hiking Socks', 'Knit Hat'],
    [99, 95, 59, 19, 49, 29, 14, 18]),
  (4, 'Outdoor',
    ['Camping Tent', 'Daypack', 'Sleeping Bag', 'Water Bottle', 'Headlamp', 'Folding Chair', 'Picnic Cooler', 'Hammock'],
    [159, 55, 89, 18, 27, 35, 49, 45]),
  (5, 'Toys',
    ['Building Blocks', 'Board Game', 'Jigsaw Puzzle', 'Plush Bear', 'Model Train', 'Kite', 'Science Kit', 'Scooter'],
    [49, 32, 17, 21, 79, 15, 36, 69])
)
SELECT
  shelf * 8 + place AS id,
  printf('%s-%03d', upper(category[:3]), id),
  names[place],
  category,
  prices[place] - 0.01,
  prices[place] * (0.45 + 0.25 * chance(id, 'cost'))
FROM ranges, range(1, 9) AS places (place)
ORDER BY id;

CREATE TEMP TABLE shortages AS
SELECT store_id, product_id
FROM stores JOIN regions USING (region_id), products
WHERE region_name = 'West' AND category = 'Electronics' AND product_name <> 'Power Bank';

-- Six people sign up each day, and shop for up to two years.
CREATE TABLE customers (
  customer_id INTEGER PRIMARY KEY,
  customer_name VARCHAR NOT NULL,
  email VARCHAR NOT NULL,
  segment VARCHAR NOT NULL,
  signup_date DATE NOT NULL
);
INSERT INTO customers
SELECT
  id,
  concat_ws(' ',
    pick(['Amber', 'Azure', 'Cedar', 'Coral', 'Hazel', 'Indigo', 'Ivory', 'Jade', 'Maple', 'Olive', 'Sage', 'Slate'], id, 'first name'),
    pick(['Demo', 'Example', 'Fixture', 'Mock', 'Placeholder', 'Sample', 'Specimen', 'Test'], id, 'last name'),
    id) AS name,
  lower(replace(name, ' ', '.')) || '@example.com',
  pick(['Consumer', 'Consumer', 'Consumer', 'Consumer', 'Business', 'Student'], id, 'segment'),
  DATE '1970-01-01' + (id // 6)::INTEGER
FROM range(6 * (day_number(getvariable('first_day')) - 730), 6 * (day_number(getvariable('today')) + 1)) AS ids (id)
ORDER BY id;

-- Trade follows the month and the weekday, and grows by about 6% a year.
CREATE TEMP TABLE visits AS
WITH days AS (
  SELECT
    moment::DATE AS day,
    100
      * [0.88, 0.92, 0.92, 0.98, 1.02, 1.08, 1.08, 1.02, 1.00, 1.04, 1.15, 1.22][month(day)]
      * [0.88, 0.86, 0.90, 0.96, 1.10, 1.28, 1.02][isodow(day)]
      * least(2, greatest(0.8, 1 + 0.06 * (day - DATE '2026-01-01') / 365))
      * (0.92 + 0.16 * chance(day_number(day), 'footfall')) AS footfall
  FROM generate_series(getvariable('first_day'), getvariable('today'), INTERVAL 1 DAY) AS moments (moment)
),
shoppers AS (
  SELECT
    day,
    (day_number(day) * 1000 + n)::INTEGER AS order_id,
    -- Recent sign-ups shop the most, so each cohort fades.
    6 * (day_number(day) - floor(730 * chance(order_id, 'tenure') ** 1.6)::INTEGER)
      + below(6, order_id, 'customer') AS customer_id
  FROM (SELECT day, unnest(range(footfall::INTEGER)) AS n FROM days)
)
SELECT
  *,
  -- People keep to one region, and mostly to one store in it.
  4 * pick([0, 0, 0, 1, 1, 1, 2, 2, 3, 3], customer_id, 'region')
    + pick([1, 1, 1, 2, 2, 2, 3, 3, 4], if(chance(order_id, 'loyal') < 0.8, customer_id, order_id), 'store') AS store_id
FROM shoppers;

CREATE TEMP TABLE baskets AS
WITH wishes AS (
  SELECT
    *,
    order_id::BIGINT * 10 + line AS line_id,
    -- The last place on the list goes to what is in season: Outdoor, Toys or else Home.
    [0, 0, 1, 2, 2, 3, 3, 4, 5, CASE WHEN month(day) BETWEEN 5 AND 8 THEN 4 WHEN month(day) >= 11 THEN 5 ELSE 1 END]
      [1 + below(10, line_id, 'shelf')] * 8
      + 1 + floor(8 * chance(line_id, 'product') ** 1.4)::INTEGER AS product_id
  FROM (SELECT *, unnest(range(1, 2 + floor(4 * chance(order_id, 'lines') ** 2.5)::INTEGER)) AS line FROM visits)
)
SELECT wishes.*
FROM wishes LEFT JOIN shortages USING (store_id, product_id)
WHERE shortages.store_id IS NULL OR day < getvariable('shortage_began');

CREATE TABLE orders (
  order_id INTEGER PRIMARY KEY,
  order_date DATE NOT NULL,
  customer_id INTEGER NOT NULL REFERENCES customers (customer_id),
  store_id INTEGER NOT NULL REFERENCES stores (store_id),
  channel VARCHAR NOT NULL,
  status VARCHAR NOT NULL
);
INSERT INTO orders
SELECT
  order_id,
  day,
  customer_id,
  store_id,
  pick(['in store', 'in store', 'in store', 'online', 'online', 'pickup'], order_id, 'channel'),
  CASE WHEN chance(order_id, 'status') < 0.03 THEN 'cancelled' WHEN chance(order_id, 'status') < 0.07 THEN 'returned' ELSE 'completed' END
FROM visits SEMI JOIN baskets USING (order_id)
ORDER BY order_id;

CREATE TABLE order_lines (
  order_line_id BIGINT PRIMARY KEY,
  order_id INTEGER NOT NULL REFERENCES orders (order_id),
  product_id INTEGER NOT NULL REFERENCES products (product_id),
  quantity INTEGER NOT NULL,
  unit_price DECIMAL(10, 2) NOT NULL,
  discount DECIMAL(10, 2) NOT NULL,
  revenue DECIMAL(10, 2) NOT NULL
);
INSERT INTO order_lines
SELECT
  line_id,
  order_id,
  product_id,
  if(list_price < 50, pick([1, 1, 1, 2, 2, 3], line_id, 'quantity'), 1) AS units,
  list_price,
  -- The end of November is the big sale.
  round(units * list_price * if(month(day) = 11 AND day(day) > 22, 0.20, pick([0, 0, 0, 0, 0, 0.10, 0.15], line_id, 'discount')), 2) AS saved,
  units * list_price - saved
FROM baskets JOIN products USING (product_id)
ORDER BY line_id;

CREATE TABLE stock (
  store_id INTEGER NOT NULL REFERENCES stores (store_id),
  product_id INTEGER NOT NULL REFERENCES products (product_id),
  units_on_hand INTEGER NOT NULL,
  reorder_point INTEGER NOT NULL,
  out_of_stock_since DATE,
  PRIMARY KEY (store_id, product_id)
);
INSERT INTO stock
SELECT
  stores.store_id,
  products.product_id,
  if(shortages.store_id IS NULL, 4 + below(90, day_number(getvariable('today'))::BIGINT * 10000 + stores.store_id * 100 + products.product_id, 'on hand'), 0),
  5 + below(8, products.product_id, 'reorder'),
  if(shortages.store_id IS NULL, NULL, getvariable('shortage_began'))
FROM stores CROSS JOIN products
LEFT JOIN shortages ON shortages.store_id = stores.store_id AND shortages.product_id = products.product_id
ORDER BY ALL;

COMMENT ON TABLE regions IS 'The four sales regions.';
COMMENT ON COLUMN regions.region_name IS 'East, West, North or South.';

COMMENT ON TABLE stores IS 'One row per store.';
COMMENT ON COLUMN stores.store_name IS 'Unique name of the store.';
COMMENT ON COLUMN stores.city IS 'A city may have several stores.';

COMMENT ON TABLE products IS 'One row per product.';
COMMENT ON COLUMN products.sku IS 'Stock-keeping code, such as ELE-001.';
COMMENT ON COLUMN products.product_name IS 'Unique name of the product.';
COMMENT ON COLUMN products.category IS 'Electronics, Home, Kitchen, Apparel, Outdoor or Toys.';
COMMENT ON COLUMN products.list_price IS 'Price of one unit in US dollars, before any discount.';
COMMENT ON COLUMN products.unit_cost IS 'What one unit costs the chain, in US dollars.';

COMMENT ON TABLE customers IS 'One row per customer, including those who have not ordered.';
COMMENT ON COLUMN customers.customer_name IS 'Personal data. Made up.';
COMMENT ON COLUMN customers.email IS 'Personal data. Made up.';
COMMENT ON COLUMN customers.segment IS 'Consumer, Business or Student.';
COMMENT ON COLUMN customers.signup_date IS 'The day the account was opened.';

COMMENT ON TABLE orders IS 'One row per order. Its amounts are in order_lines.';
COMMENT ON COLUMN orders.order_date IS 'The day the order was placed.';
COMMENT ON COLUMN orders.store_id IS 'The store that filled the order, online ones too.';
COMMENT ON COLUMN orders.channel IS 'in store, online or pickup.';
COMMENT ON COLUMN orders.status IS 'completed, returned or cancelled.';

COMMENT ON TABLE order_lines IS 'One row per line of an order, whatever the status of the order.';
COMMENT ON COLUMN order_lines.quantity IS 'Units sold.';
COMMENT ON COLUMN order_lines.unit_price IS 'Price of one unit in US dollars, before the discount.';
COMMENT ON COLUMN order_lines.discount IS 'US dollars taken off the whole line. Not a percentage.';
COMMENT ON COLUMN order_lines.revenue IS 'US dollars: quantity times unit_price, less discount.';

COMMENT ON TABLE stock IS 'Today''s stock of each product in each store.';
COMMENT ON COLUMN stock.units_on_hand IS 'Units in the store today.';
COMMENT ON COLUMN stock.reorder_point IS 'A product is at risk when units_on_hand is at or below this.';
COMMENT ON COLUMN stock.out_of_stock_since IS 'The day it ran out. Null while in stock.';
