-- Aggregates, DISTINCT, ordering and limits.
create table s (id int, shop string, item string, qty int, price decimal(6,2), weight double, day date);
insert into s values
  (1, 'a', 'tea', 2, 3.50, 0.0, '2024-01-01'), (2, 'a', 'tea', 1, 3.50, -0.0, '2024-01-02'),
  (3, 'a', 'jam', null, 10.25, 1.5, '2024-02-01'), (4, '北', 'tea', 7, null, 2.5, null),
  (5, null, null, 4, 0.10, null, '2023-12-31'), (6, '北', 'ham', 7, 8.00, 1.5, '2024-02-29');
select count(*), count(qty), sum(qty), min(item), max(day), avg(qty), sum(price), avg(price), sum(weight) from s;
select count(*), sum(qty), max(item), count(distinct item) from s where id > 9;
select shop, count(*) from s where id > 9 group by shop;
select shop, count(distinct item), count(distinct qty), sum(distinct qty), count(distinct item, qty), count(1), max(price)
from s group by shop order by shop;
select year(day) y, sum(price * qty) total from s group by year(day) having total > 0 order by y desc;
select item from s group by item order by count(*) desc, item nulls first limit 3;
select distinct shop, item = 'tea' from s order by 1, 2;
select id from s x order by x.qty desc, id limit 2, 3;
select id, null from s order by price desc nulls last, id limit 2 offset 1;
create table top stored as orc as select shop, sum(qty) as qty from s group by shop order by qty desc limit 2;
select * from top order by qty;
insert overwrite table top select shop, qty + 1 from top where qty > 5;
select * from top;
select 1 + 1, 'x' || 'y';
