# Questions for semantic/retail, written after the rules and without sight of them. They are
# model-labelled. Do not extend the rules to fit them: they measure wordings that are new.
#   askbook eval tests/benchmarks/new-wordings/retail.yaml --project semantic/retail
version: 1
questions:
  - id: new-retail-01
    question: How much net revenue did the South bring in last quarter?
    sql: |
      SELECT sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN stores USING (store_id) JOIN regions USING (region_id)
      WHERE status = 'completed' AND region_name = 'South' AND date_trunc('quarter', order_date) = date_trunc('quarter', current_date) - INTERVAL '3 months'
  - id: new-retail-02
    question: AOV for online vs pickup last month
    sql: |
      SELECT channel, sum(revenue) / count(DISTINCT order_id)
      FROM order_lines JOIN orders USING (order_id)
      WHERE channel IN ('online', 'pickup') AND date_trunc('month', order_date) = date_trunc('month', current_date) - INTERVAL '1 month'
      GROUP BY 1
  - id: new-retail-03
    question: Which department had the best margin last year?
    sql: |
      SELECT category
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE date_trunc('year', order_date) = date_trunc('year', current_date) - INTERVAL '1 year'
      GROUP BY 1 ORDER BY sum(revenue - quantity * unit_cost) / sum(revenue) DESC LIMIT 1
  - id: new-retail-04
    question: give me the return rate for each sales channel
    sql: |
      SELECT channel, count(*) FILTER (WHERE status = 'returned') / count(*) FILTER (WHERE status <> 'cancelled') FROM orders
      GROUP BY 1
  - id: new-retail-05
    question: How many kettles did we sell last month?
    sql: |
      SELECT sum(quantity)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE product_name = 'Kettle' AND date_trunc('month', order_date) = date_trunc('month', current_date) - INTERVAL '1 month'
  - id: new-retail-06
    question: Our three weakest stores by sales last quarter
    sql: |
      SELECT store_name, sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN stores USING (store_id)
      WHERE date_trunc('quarter', order_date) = date_trunc('quarter', current_date) - INTERVAL '3 months'
      GROUP BY 1 ORDER BY 2 LIMIT 3
  - id: new-retail-07
    question: What's our inventory worth in Chicago right now?
    sql: |
      SELECT sum(units_on_hand * unit_cost) FROM stock JOIN products USING (product_id) JOIN stores USING (store_id)
      WHERE city = 'Chicago'
  - id: new-retail-08
    question: new signups last week, split by customer type
    sql: |
      SELECT segment, count(*) FROM customers
      WHERE date_trunc('week', signup_date) = date_trunc('week', current_date) - INTERVAL '7 days'
      GROUP BY 1
  - id: new-retail-09
    question: Show monthly gross profit for Toys last year
    sql: |
      SELECT date_trunc('month', order_date), sum(revenue - quantity * unit_cost)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE category = 'Toys' AND date_trunc('year', order_date) = date_trunc('year', current_date) - INTERVAL '1 year'
      GROUP BY 1
  - id: new-retail-10
    question: How many unique shoppers did Midtown have in the last 30 days?
    sql: |
      SELECT count(DISTINCT customer_id) FROM orders JOIN stores USING (store_id)
      WHERE store_name = 'Midtown' AND order_date >= current_date - 30 AND order_date < current_date
  - id: new-retail-11
    question: How much did we give away in discounts on clothing last year?
    sql: |
      SELECT sum(discount)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE category = 'Apparel' AND date_trunc('year', order_date) = date_trunc('year', current_date) - INTERVAL '1 year'
  - id: new-retail-12
    question: cancellations per region last month
    sql: |
      SELECT region_name, count(*) FROM orders JOIN stores USING (store_id) JOIN regions USING (region_id)
      WHERE status = 'cancelled' AND date_trunc('month', order_date) = date_trunc('month', current_date) - INTERVAL '1 month'
      GROUP BY 1
  - id: new-retail-13
    question: Which products are sold out at Bayside?
    sql: |
      SELECT product_name FROM stock JOIN products USING (product_id) JOIN stores USING (store_id)
      WHERE store_name = 'Bayside' AND units_on_hand = 0
  - id: new-retail-14
    question: What did students spend with us last quarter?
    sql: |
      SELECT sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN customers USING (customer_id)
      WHERE segment = 'Student' AND date_trunc('quarter', order_date) = date_trunc('quarter', current_date) - INTERVAL '3 months'
  - id: new-retail-15
    question: COGS by category last month, excluding Electronics
    sql: |
      SELECT category, sum(quantity * unit_cost)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE category <> 'Electronics' AND date_trunc('month', order_date) = date_trunc('month', current_date) - INTERVAL '1 month'
      GROUP BY 1
  - id: new-retail-16
    question: I need the basket size for B2B customers
    sql: |
      SELECT sum(quantity) / count(DISTINCT order_id)
      FROM order_lines JOIN orders USING (order_id) JOIN customers USING (customer_id)
      WHERE segment = 'Business'
  - id: new-retail-17
    question: top 5 Kitchen products by units sold in NYC
    sql: |
      SELECT product_name, sum(quantity)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id) JOIN stores USING (store_id)
      WHERE category = 'Kitchen' AND city = 'New York'
      GROUP BY 1 ORDER BY 2 DESC LIMIT 5
  - id: new-retail-18
    question: How many orders came through the website last week?
    sql: |
      SELECT count(*) FROM orders
      WHERE channel = 'online' AND date_trunc('week', order_date) = date_trunc('week', current_date) - INTERVAL '7 days'
  - id: new-retail-19
    question: Which city has the highest cancellation rate?
    sql: |
      SELECT city FROM orders JOIN stores USING (store_id)
      GROUP BY 1 ORDER BY count(*) FILTER (WHERE status = 'cancelled') / count(*) DESC LIMIT 1
  - id: new-retail-20
    question: and just for online orders?
    after: ['revenue by region last month']
    sql: |
      SELECT region_name, sum(revenue)
      FROM order_lines JOIN orders USING (order_id) JOIN stores USING (store_id) JOIN regions USING (region_id)
      WHERE channel = 'online' AND date_trunc('month', order_date) = date_trunc('month', current_date) - INTERVAL '1 month'
      GROUP BY 1
  - id: new-retail-21
    question: now split it by store
    after: ['units sold in the North last quarter']
    sql: |
      SELECT store_name, sum(quantity)
      FROM order_lines JOIN orders USING (order_id) JOIN stores USING (store_id) JOIN regions USING (region_id)
      WHERE region_name = 'North' AND date_trunc('quarter', order_date) = date_trunc('quarter', current_date) - INTERVAL '3 months'
      GROUP BY 1
  - id: new-retail-22
    question: same thing for Outdoor
    after: ['average selling price of Toys last year']
    sql: |
      SELECT sum(revenue) / sum(quantity)
      FROM order_lines JOIN orders USING (order_id) JOIN products USING (product_id)
      WHERE category = 'Outdoor' AND date_trunc('year', order_date) = date_trunc('year', current_date) - INTERVAL '1 year'
  - id: new-retail-23
    question: What was the average delivery time for online orders last month?
    status: declined
  - id: new-retail-24
    question: Which supplier do we buy the most from?
    status: declined
  - id: new-retail-25
    question: How many orders were paid with a gift card?
    status: declined
