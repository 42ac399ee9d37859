"""The rows of the shop's database, each under the column that people know it by."""

import sqlite3

from place import Place, Records, by_record

TABLES = {
    "customer": ("shop_customer", "name"),
    "product": ("shop_product", "name"),
    "order": ("shop_order", "number"),
    "invoice": ("shop_invoice", "number"),
    "ticket": ("shop_ticket", "number"),
    "hold": ("shop_hold", "record"),
    "refused": ("shop_refusal", "record"),
    "user": ("auth_user", "username"),
    "group": ("auth_group", "name"),
}


def connect(place: Place) -> sqlite3.Connection:
    db = sqlite3.connect(place.data / "shop.sqlite3", timeout=30)
    db.row_factory = sqlite3.Row
    return db


def read(place: Place) -> Records:
    db, records = connect(place), {}
    for kind, (table, known_by) in TABLES.items():
        for row in map(dict, db.execute(f"select * from {table} order by id").fetchall()):
            record = f"{kind} {row[known_by]}"
            while f"{record}#{known_by}" in records:
                record += " again"
            if "customer_id" in row:
                row["customer"] = db.execute("select name from shop_customer where id = ?", [row.pop("customer_id")]).fetchone()[0]
            if kind == "order":
                query = "select name from shop_order_products join shop_product p on p.id = product_id where order_id = ? order by name"
                row["products"] = ", ".join(name for name, in db.execute(query, [row["id"]]))
            for field in row.keys() - {"id", "last_login"}:
                records[f"{record}#{field}"] = f"{row[field]:.2f}" if field in ("price", "amount") else str(row[field])
    return records


def write(place: Place, records: Records) -> None:
    with connect(place) as db:
        for record, fields in sorted(by_record(records).items()):
            kind, name = record.split(" ", 1)
            table, known_by = TABLES[kind]
            if fields.get(known_by) == "":
                db.execute(f"delete from {table} where {known_by} = ?", [name])
                continue
            products = fields.pop("products", None)
            if "customer" in fields:
                fields["customer_id"] = db.execute("select id from shop_customer where name = ?", [fields.pop("customer")]).fetchone()[0]
            old = db.execute(f"select * from {table} where {known_by} = ?", [name]).fetchone()
            blank = {column["name"]: "" for column in db.execute(f"pragma table_info({table})")} | {"id": None, known_by: name}
            row = dict(old or blank) | fields
            row_id = db.execute(f"replace into {table} ({', '.join(row)}) values ({', '.join('?' * len(row))})", list(row.values())).lastrowid
            if products is not None:
                db.execute("delete from shop_order_products where order_id = ?", [row_id])
                for product in products.split(", "):
                    db.execute("insert into shop_order_products (order_id, product_id) select ?, id from shop_product where name = ?", [row_id, product])
