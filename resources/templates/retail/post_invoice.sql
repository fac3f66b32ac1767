-- Runs once for each line of an invoice, with the line's fields as :name. All the lines post, or
-- none does. A return is a line with a negative quantity.

-- refuse() makes the invoice stuck, with this message, until somebody deals with it.
SELECT refuse('Negative price for ' || :stock_code) WHERE :unit_price < 0;

-- An item is added when it first sells.
INSERT INTO item (stock_code, description, price, on_hand, sales)
VALUES (:stock_code, :description, :unit_price, -:quantity, :quantity * :unit_price)
ON CONFLICT (stock_code) DO UPDATE
  SET on_hand = on_hand + excluded.on_hand, sales = sales + excluded.sales;

-- A cash sale has no customer.
INSERT INTO customer (id, country, balance)
SELECT :customer_id, :country, :quantity * :unit_price WHERE :customer_id IS NOT NULL
ON CONFLICT (id) DO UPDATE SET balance = balance + excluded.balance;
