#pragma once

#include <string>
// Product exports of one synthetic shop in the format of each platform: a tee in two sizes that links to a cap and to a
// product that is not in the file, a cap, a sold-out sock, a hidden belt, and a bag.

namespace goeswith {

inline const std::string shopifyProducts =
    "Handle,Title,Body (HTML),Vendor,Product Category,Type,Option1 Name,Option1 Value,Variant SKU,Variant Inventory "
    "Tracker,"
    "Variant Inventory Qty,Variant Inventory Policy,Variant Price,Image Src,Status,"
    "Ergänzende Produkte (product.metafields.shopify--discovery--product_recommendation.complementary_products)\n"
    "tee,Tee,\"<p>Soft,\n<b>cotton</b></p>\",Acme,Apparel > "
    "Tops,Tops,Size,S,'0010,shopify,2,deny,20.00,tee.png,active,cap; gone\n"
    "tee,,,,,,,M,TEE-M,shopify,3,deny,18.00,,,\n"
    "tee,,,,,,,,,,,,,tee-back.png,,\n"
    "cap,=Cap,,Acme,Hats,,Title,Default Title,CAP,,0,deny,9.00,,active,\n"
    "sock,Sock,,Acme,,Socks,Title,Default Title,,shopify,0,deny,4.00,,active,\n"
    "belt,Belt,,Acme,,Belts,Title,Default Title,BELT,shopify,5,deny,30.00,,draft,\n"
    "bag,Bag,,Other,,Bags,Title,Default Title,BAG,shopify,5,deny,50.00,,active,\n";

inline const std::string shopifyOrders =
    "Name,Email,Financial Status,Created at,Lineitem quantity,Lineitem name,Lineitem sku,Billing Name,Billing "
    "Street,Cancelled at\n"
    "#1,jo@example.com,paid,2025-05-11 09:55:16 -0400,1,Tee - S,0010,Jo Bloggs,1 Long Lane,\n"
    "#1,jo@example.com,,2025-05-11 09:55:16 -0400,2,Sock - Default,,,,\n"
    "#2,JO@example.com,refunded,2025-05-12 10:00:00 -0400,1,Tee - M,TEE-M,Jo Bloggs,1 Long Lane,\n"
    "#2,JO@example.com,,2025-05-12 10:00:00 -0400,1,Bag,BAG,,,\n"
    "#3,,paid,2025-05-13 10:00:00 -0400,1,=Cap,cap,,,2025-05-14 10:00:00 -0400\n"
    "#3,,,2025-05-13 10:00:00 -0400,1,Bag,BAG,,,\n";

inline const std::string wooProducts =
    "ID,Type,SKU,Name,Published,In stock?,Stock,Sale price,Regular price,Categories,Images,Parent,Cross-sells\n"
    "21,variation,0010,Tee - S,1,1,2,,20,,,tee,\n"
    "20,variable,tee,Tee,1,1,,,,\"Sale, Clothes > Tops\",\"tee.png, back.png\",,\"cap, gone\"\n"
    "22,variation,TEE-M,Tee - M,1,1,3,18,25,,,id:20,\n"
    "23,simple,cap,'=Cap,1,1,,,9,Hats,,,\n"
    "24,simple,sock,Sock,1,0,,,4,Socks,,,\n"
    "25,simple,belt,Belt,'-1,1,5,,30,Belts,,,\n"
    "26,simple,bag,Bag,1,1,5,,50,Bags,,,\n";

inline const std::string magentoProducts =
    "sku,store_view_code,attribute_set_code,product_type,categories,name,product_online,visibility,price,qty,is_in_"
    "stock,configurable_variations,crosssell_skus,crosssell_position\n"
    "0010,,Top,simple,,Tee-S,1,Not Visible Individually,20,2,1,,,\n"
    "TEE-M,,Top,simple,,Tee-M,1,Not Visible Individually,18,3,1,,,\n"
    "tee,,Top,configurable,\"Default Category/Sale,Default Category/Clothes/Tops\",Tee,1,\"Catalog, "
    "Search\",0,0,1,\"sku=0010,size=S|sku=TEE-M,size=M\",\"gone,cap\",\"2,1\"\n"
    "tee,de,Top,configurable,,Hemd,,,,,,,,\n"
    "cap,,Default,simple,Default Category/Hats,=Cap,1,Catalog,9,0,1,,,\n"
    "sock,,Default,simple,Default Category/Socks,Sock,1,Catalog,4,0,0,,,\n"
    "belt,,Default,simple,Default Category/Belts,Belt,2,Catalog,30,5,1,,,\n"
    "bag,,Default,simple,Default Category/Bags,Bag,1,Catalog,50,5,1,,,\n";

inline const std::string googleFeed = [] {
    const auto item = [](const std::string& id, const std::string& title, const std::string& type,
                         const std::string& price, const std::string& more = "") {
        return "<item><g:id>" + id + "</g:id><title>" + title + "</title><g:image_link/><g:product_type>" + type +
               "</g:product_type><g:shipping><g:price>5 USD</g:price></g:shipping><g:price>" + price +
               " USD</g:price>" + more + "</item>\n";
    };
    const auto link = [](const std::string& id) {
        return "<g:related_product><g:relationship_type>often_bought_with</g:relationship_type><g:identifier_type>id</"
               "g:identifier_type><g:identifier>" +
               id + "</g:identifier></g:related_product>";
    };
    const std::string group = "<g:item_group_id>tee</g:item_group_id>";
    return "<?xml version=\"1.0\"?><rss xmlns:g=\"http://base.google.com/ns/1.0\"><channel><title>Shop</title>\n" +
           item("0010", "Tee", "Clothes &gt; Tops", "20.00", group + link("cap") + link("gone")) +
           item("TEE-M", "Tee", "Clothes &gt; Tops", "18.00", group) + item("cap", "=Cap", "Hats", "9.00") +
           item("sock", "Sock", "Socks", "4.00", "<g:availability>out_of_stock</g:availability>") +
           item("belt", "Belt", "Belts", "30.00") + item("bag", "Bag", "Bags", "50.00") + "</channel></rss>\n";
}();

} // namespace goeswith
