# Questions for semantic/retail, written after the rules and without sight of them. They are
# model-labelled. Do not extend the rules to fit them: they measure wordings that are new.
#   askbook eval tests/benchmarks/new-wordings/retail.yaml --project semantic/retail
version: 1
questions:
  - id: new-retail-01
    question: How much did we take in sales yesterday?
    sql: |
      SELECT sum(revenue)
      FROM order_lines JOIN orders USING (order_id)
      WHERE order_date = current_date - 1
  - id: new-retail-02
    question: net sales by region, feb 2026
    sql: |
      SELECT region_name, sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN stores USING (store_id) JOIN regions USING (region_id)
      WHERE status = 'completed' AND order_date >= DATE '2026-02-01' AND order_date < DATE '2026-03-01'
      GROUP BY 1
  - id: new-retail-03
    question: Morning! Could you pull our five best-selling products by units for last month?
    sql: |
      SELECT product_name, sum(quantity)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE order_date >= date_trunc('month', current_date) - INTERVAL 1 MONTH AND order_date < date_trunc('month', current_date)
      GROUP BY 1 ORDER BY 2 DESC LIMIT 5
  - id: new-retail-04
    question: Which store brought in the least revenue in Q4 2025?
    sql: |
      SELECT store_name
      FROM order_lines JOIN orders USING (order_id) JOIN stores USING (store_id)
      WHERE order_date >= DATE '2025-10-01' AND order_date < DATE '2026-01-01'
      GROUP BY 1 ORDER BY sum(revenue) LIMIT 1
  - id: new-retail-05
    question: AOV for click and collect YTD
    sql: |
      SELECT sum(revenue) / count(DISTINCT order_id)
      FROM order_lines JOIN orders USING (order_id)
      WHERE channel = 'pickup' AND order_date >= date_trunc('year', current_date) AND order_date <= current_date
  - id: new-retail-06
    question: What margin did each department make last year?
    sql: |
      SELECT category, (sum(revenue) - sum(quantity * unit_cost)) / sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE order_date >= DATE '2025-01-01' AND order_date < DATE '2026-01-01'
      GROUP BY 1
  - id: new-retail-07
    question: how many ordres were cancelled last week
    sql: |
      SELECT count(*)
      FROM orders
      WHERE status = 'cancelled' AND order_date >= date_trunc('week', current_date) - INTERVAL 7 DAY AND order_date < date_trunc('week', current_date)
  - id: new-retail-08
    question: I need Electronics revenue in the West month by month for 2025
    sql: |
      SELECT date_trunc('month', order_date), sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id) JOIN stores USING (store_id) JOIN regions USING (region_id)
      WHERE category = 'Electronics' AND region_name = 'West' AND order_date >= DATE '2025-01-01' AND order_date < DATE '2026-01-01'
      GROUP BY 1 ORDER BY 1
  - id: new-retail-09
    question: What's sold out at Pine Street right now?
    sql: |
      SELECT product_name
      FROM stock JOIN products USING (product_id) JOIN stores USING (store_id)
      WHERE store_name = 'Pine Street' AND units_on_hand = 0
  - id: new-retail-10
    question: How much is the inventory in our NYC stores worth in total?
    sql: |
      SELECT sum(units_on_hand * unit_cost)
      FROM stock JOIN products USING (product_id) JOIN stores USING (store_id)
      WHERE city = 'New York'
  - id: new-retail-11
    question: return rate per channel over the past 90 days
    sql: |
      SELECT channel, count(*) FILTER (WHERE status = 'returned') / count(*) FILTER (WHERE status <> 'cancelled')
      FROM orders
      WHERE order_date >= current_date - 90 AND order_date < current_date
      GROUP BY 1
  - id: new-retail-12
    question: How many students signed up in January?
    sql: |
      SELECT count(*)
      FROM customers
      WHERE segment = 'Student' AND signup_date >= DATE '2026-01-01' AND signup_date < DATE '2026-02-01'
  - id: new-retail-13
    question: Last month's gross profit, not counting Electronics
    sql: |
      SELECT sum(revenue) - sum(quantity * unit_cost)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE category <> 'Electronics' AND order_date >= date_trunc('month', current_date) - INTERVAL 1 MONTH AND order_date < date_trunc('month', current_date)
  - id: new-retail-14
    question: How many customers have an account but have never placed an order?
    sql: |
      SELECT count(*)
      FROM customers
      WHERE customer_id NOT IN (SELECT customer_id FROM orders)
  - id: new-retail-15
    question: daily online orders last 14 days
    sql: |
      SELECT order_date, count(*)
      FROM orders
      WHERE channel = 'online' AND order_date >= current_date - 14 AND order_date < current_date
      GROUP BY 1 ORDER BY 1
  - id: new-retail-16
    question: How much did we give away in discounts between Nov 23 and Nov 30, 2025?
    sql: |
      SELECT sum(discount)
      FROM order_lines JOIN orders USING (order_id)
      WHERE order_date BETWEEN DATE '2025-11-23' AND DATE '2025-11-30'
  - id: new-retail-17
    question: Chicago vs Houston revenue last quarter
    sql: |
      SELECT city, sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN stores USING (store_id)
      WHERE city IN ('Chicago', 'Houston') AND order_date >= DATE '2025-10-01' AND order_date < DATE '2026-01-01'
      GROUP BY 1
  - id: new-retail-18
    question: how many coffee makers have we sold so far this month
    sql: |
      SELECT sum(quantity)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE product_name = 'Coffee Maker' AND order_date >= date_trunc('month', current_date) AND order_date <= current_date
  - id: new-retail-19
    question: What share of our 2025 revenue came from B2B customers?
    sql: |
      SELECT sum(revenue) FILTER (WHERE segment = 'Business') / sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN customers USING (customer_id)
      WHERE order_date >= DATE '2025-01-01' AND order_date < DATE '2026-01-01'
  - id: new-retail-20
    question: top 3 stores in the South by gross proft this year
    sql: |
      SELECT store_name, sum(revenue) - sum(quantity * unit_cost)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id) JOIN stores USING (store_id) JOIN regions USING (region_id)
      WHERE region_name = 'South' AND order_date >= date_trunc('year', current_date) AND order_date <= current_date
      GROUP BY 1 ORDER BY 2 DESC LIMIT 3
  - id: new-retail-21
    question: For the ops review, how many different customers ordered from Harbor Point in February?
    sql: |
      SELECT count(DISTINCT customer_id)
      FROM orders JOIN stores USING (store_id)
      WHERE store_name = 'Harbor Point' AND order_date >= DATE '2026-02-01' AND order_date < DATE '2026-03-01'
  - id: new-retail-22
    question: Which stores did more than 3,000 orders in 2025?
    sql: |
      SELECT store_name
      FROM orders JOIN stores USING (store_id)
      WHERE order_date >= DATE '2025-01-01' AND order_date < DATE '2026-01-01'
      GROUP BY 1 HAVING count(*) > 3000
  - id: new-retail-23
    question: basket size by customer type last month
    sql: |
      SELECT segment, sum(quantity) / count(DISTINCT order_id)
      FROM order_lines JOIN orders USING (order_id) JOIN customers USING (customer_id)
      WHERE order_date >= date_trunc('month', current_date) - INTERVAL 1 MONTH AND order_date < date_trunc('month', current_date)
      GROUP BY 1
  - id: new-retail-24
    question: What was our biggest day for sales in December 2025?
    sql: |
      SELECT order_date
      FROM order_lines JOIN orders USING (order_id)
      WHERE order_date >= DATE '2025-12-01' AND order_date < DATE '2026-01-01'
      GROUP BY 1 ORDER BY sum(revenue) DESC LIMIT 1
  - id: new-retail-25
    question: List the Outdoor products priced under $40
    sql: |
      SELECT product_name
      FROM products
      WHERE category = 'Outdoor' AND list_price < 40
  - id: new-retail-26
    question: ok now just the East
    after: ['units sold by category last week']
    sql: |
      SELECT category, sum(quantity)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id) JOIN stores USING (store_id) JOIN regions USING (region_id)
      WHERE region_name = 'East' AND order_date >= date_trunc('week', current_date) - INTERVAL 7 DAY AND order_date < date_trunc('week', current_date)
      GROUP BY 1
  - id: new-retail-27
    question: can you split that out by channel?
    after: ['What was net revenue in January 2026?']
    sql: |
      SELECT channel, sum(revenue)
      FROM order_lines JOIN orders USING (order_id)
      WHERE status = 'completed' AND order_date >= DATE '2026-01-01' AND order_date < DATE '2026-02-01'
      GROUP BY 1
  - id: new-retail-28
    question: What was foot traffic at Midtown last week?
    status: declined
  - id: new-retail-29
    question: average delivery time for online orders in February
    status: declined
  - id: new-retail-30
    question: Which supplier did we buy the most from last year?
    status: declined
