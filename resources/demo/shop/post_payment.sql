SELECT refuse('There is no account ' || :account)
WHERE NOT EXISTS (SELECT 1 FROM account WHERE id = :account);

UPDATE account SET balance = balance - :amount WHERE id = :account;
